import { carryOut, type Order } from './orders';
import { Tasks } from './Tasks';

const tasks = new Tasks();

self.onmessage = ({ data }: MessageEvent<Order>) =>
  void carryOut(tasks, data).then((answer) => self.postMessage(answer));
