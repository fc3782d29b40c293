import { createHmac } from 'node:crypto';
import type { ChatType } from '@contract/endpoints/destinations';
import type { JsonObject } from '@contract/api/json';

export const CHAT_TYPES = ['slack', 'dingtalk', 'wecom', 'feishu'] as const;

export const isChat = (type: string): type is ChatType => CHAT_TYPES.some((each) => each === type);

interface Signing {
  secret: string | undefined;
  time: number;
}

export interface ChatService {
  /** The longest text, in bytes. */
  limit: number;
  /** Between two messages, in milliseconds. */
  pause: number;
  /** Stand in for the characters that begin its markup and mentions. */
  escapes: Readonly<Record<string, string>>;
  request(text: string, signing: Signing): { query?: Record<string, string>; body: JsonObject };
  /** The fields in which an answer with status 200 tells of an error. Zero means none. */
  verdict?: { code: string; message: string };
}

/** These three have no way to escape, so they get the characters' full-width twins. */
const FULL_WIDTH = { '<': '＜', '>': '＞', '@': '＠' };

/** DingTalk and WeCom take 20 messages a minute. */
const SLOW = 3100;

const hmac = (key: string, text: string): string => createHmac('sha256', key).update(text).digest('base64');

export const CHAT_SERVICES: Record<ChatType, ChatService> = {
  slack: {
    limit: 4000,
    pause: 1000,
    escapes: { '&': '&amp;', '<': '&lt;', '>': '&gt;', '@': '＠' },
    request: (text) => ({ body: { text, mrkdwn: false, link_names: false, unfurl_links: false, unfurl_media: false } }),
  },
  dingtalk: {
    limit: 4000,
    pause: SLOW,
    escapes: FULL_WIDTH,
    request: (content, { secret, time }) => ({
      query: secret ? { timestamp: String(time), sign: hmac(secret, `${time}\n${secret}`) } : undefined,
      body: { msgtype: 'text', text: { content }, at: { isAtAll: false } },
    }),
    verdict: { code: 'errcode', message: 'errmsg' },
  },
  wecom: {
    limit: 2048,
    pause: SLOW,
    escapes: FULL_WIDTH,
    request: (content) => ({ body: { msgtype: 'text', text: { content } } }),
    verdict: { code: 'errcode', message: 'errmsg' },
  },
  feishu: {
    limit: 4000,
    pause: 1000,
    escapes: FULL_WIDTH,
    request(text, { secret, time }) {
      const timestamp = String(Math.floor(time / 1000));
      // Unlike DingTalk, it signs nothing, with the timestamp in the key.
      const signature = secret ? { timestamp, sign: hmac(`${timestamp}\n${secret}`, '') } : undefined;
      return { body: { ...signature, msg_type: 'text', content: { text } } };
    },
    verdict: { code: 'code', message: 'msg' },
  },
};
