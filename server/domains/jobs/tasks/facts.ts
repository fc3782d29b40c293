import type { Values } from '../../../engine/models/tables';

/** Prints `name=value` lines. A fact that the host cannot give is left empty, and the stored one stays. */
export const FACTS_SCRIPT = `set +e
exec 2>/dev/null
say() { printf '%s=%s\\n' "$1" "$2"; }
cpu() { sed -n "s/^$1[[:space:]]*: //p" /proc/cpuinfo; }
release() {
  for file in /etc/os-release /usr/lib/os-release; do
    # A shell ends when it cannot read a file that it is told to source.
    [ -r $file ] && (. $file && eval echo '"$'$1'"') | grep . && return
  done
}
say vendor "$(cat /sys/class/dmi/id/sys_vendor)"
say model "$(cat /sys/class/dmi/id/product_name)"
say sn "$(cat /sys/class/dmi/id/product_serial || sudo -n cat /sys/class/dmi/id/product_serial)"
say cpu_model "$(cpu 'model name' | head -n 1)"
say cpu_count "$(cpu 'physical id' | sort -u | grep -c .)"
say cpu_cores "$(cpu 'cpu cores' | head -n 1)"
say cpu_vcpus "$(getconf _NPROCESSORS_ONLN)"
say memory "$(awk '/^MemTotal:/ { print $2 }' /proc/meminfo)"
say os "$(release NAME || uname -s)"
say os_version "$(release VERSION_ID || uname -r)"
say os_arch "$(uname -m)"
say hostname_raw "$(uname -n)"
for disk in /sys/block/*; do [ -e "$disk/device" ] && say disk "\${disk##*/} $(cat "$disk/size")"; done
true`;

const LONGEST = {
  vendor: 64,
  model: 54,
  sn: 128,
  cpu_model: 64,
  os: 128,
  os_version: 16,
  os_arch: 16,
  hostname_raw: 128,
};
const SECTOR = 512;

function sizeText(bytes: number): string {
  const power = Math.min(4, Math.max(2, Math.floor(Math.log2(bytes) / 10)));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${'  MGT'.charAt(power)}`;
}

/** The host is not trusted to keep to the fields' limits. */
export function parseFacts(output: string): Values<'assets'> {
  const lines = output.split('\n').map((line) => line.replace(/\p{Cc}/gu, ''));
  const all = (name: string): string[] =>
    lines.flatMap((line) => (line.startsWith(`${name}=`) && line.slice(name.length + 1).trim()) || []);
  const number = (name: string): number | undefined => Number(/^\d{1,12}$/.exec(all(name)[0] ?? '')?.[0]) || undefined;
  const disks = all('disk').flatMap((line) => {
    const [, name, sectors] = /^([\w-]{1,24}) ([1-9]\d{0,14})$/.exec(line) ?? [];
    return name ? [{ name, bytes: Number(sectors) * SECTOR }] : [];
  });
  const kilobytes = number('memory');
  const threads = number('cpu_vcpus');
  const texts = Object.entries(LONGEST).map(([name, max]) => [
    name,
    all(name)[0]
      ?.slice(0, max)
      .replace(/\p{Cs}/u, ''),
  ]);
  return {
    ...(Object.fromEntries(texts) as Values<'assets'>),
    cpu_count: number('cpu_count') ?? (threads && 1),
    cpu_cores: number('cpu_cores') ?? threads,
    cpu_vcpus: threads,
    memory: kilobytes === undefined ? undefined : sizeText(kilobytes * 1024),
    ...(disks.length > 0 && {
      disk_total: sizeText(disks.reduce((sum, { bytes }) => sum + bytes, 0)),
      disk_info: disks
        .slice(0, 24)
        .map(({ name, bytes }) => `${name} ${sizeText(bytes)}`)
        .join(', '),
    }),
  };
}
