import { isBlank, type JsonObject } from '../api/json';

/** A core counts an asset's logical CPUs from its CPUs and their cores, and answers 500 when it cannot. */
export const needsCores = ({ cpu_count, cpu_vcpus }: JsonObject): boolean => Boolean(cpu_count) && !cpu_vcpus;

export const lacksCores = (asset: JsonObject): boolean => needsCores(asset) && isBlank(asset.cpu_cores);
