import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import {
  faultLines,
  FORMAT,
  isSound,
  type Manifest,
  MANIFEST_FILE,
  SIGNATURE_FILE,
} from '../domains/auditPack/manifest';
import { fingerprintOf, isSignedBy } from '../domains/trail/signing';
import { translator } from '../engine/requests/texts';
import { causeOf, StartupError } from '../startupError';
import { filesOf } from './packFiles';

/** That is the manifest of a million recordings. */
const LARGEST_MANIFEST = 256 * 1024 * 1024;

const MOST_NAMED = 200;

interface Contents {
  /** Each file's SHA-256, by name. It is empty for what is no plain file. */
  hashes: Map<string, string>;
  /** Names that an archive holds twice. Which of the two is unpacked depends on the tool. */
  repeated: string[];
  /** Of the files that may be the manifest and its signature. */
  bytes: Map<string, Buffer>;
}

async function readContents(pack: string): Promise<Contents> {
  const contents: Contents = { hashes: new Map(), repeated: [], bytes: new Map() };
  let keptBytes = 0;
  for await (const { name, content } of filesOf(pack)) {
    const isKept = [MANIFEST_FILE, SIGNATURE_FILE].includes(posix.basename(name));
    const hash = createHash('sha256');
    const parts: Uint8Array[] = [];
    for await (const chunk of content ?? []) {
      hash.update(chunk);
      if (!isKept) continue;
      parts.push(chunk);
      keptBytes += chunk.length;
      if (keptBytes > LARGEST_MANIFEST) throw new Error('its manifest is too large to be one');
    }
    if (contents.hashes.has(name)) contents.repeated.push(name);
    contents.hashes.set(name, content ? hash.digest('hex') : '');
    if (isKept) contents.bytes.set(name, Buffer.concat(parts));
  }
  return contents;
}

/** The pack's own folder: where the outermost manifest lies. */
function rootOf({ bytes }: Contents): string {
  const manifests = [...bytes.keys()].filter((name) => posix.basename(name) === MANIFEST_FILE);
  const [outermost] = manifests.sort((left, right) => left.length - right.length);
  if (outermost === undefined) throw new Error(`its ${MANIFEST_FILE} was removed, or it is no audit pack`);
  return outermost.slice(0, -MANIFEST_FILE.length);
}

/** Nothing in it is believed until the key that it names is seen to have signed it. */
function signedManifest({ bytes }: Contents, root: string): Manifest {
  const text = bytes.get(root + MANIFEST_FILE)?.toString() ?? '';
  const signature = bytes.get(root + SIGNATURE_FILE)?.toString();
  if (signature === undefined) throw new Error(`its ${SIGNATURE_FILE} was removed`);
  const key = /"key": "([\w-]+)"/.exec(text)?.[1] ?? '';
  if (!/^[\w-]{86}\n$/.test(signature) || !isSignedBy(key, text, signature.trim()))
    throw new Error(`its ${MANIFEST_FILE} or its ${SIGNATURE_FILE} was changed: the signature does not match`);
  const manifest = JSON.parse(text) as Manifest;
  // Of two keys in one text, the one that is printed must be the one that signed.
  if (manifest.format !== FORMAT || manifest.key !== key)
    throw new Error('its manifest is of a form that this release does not know');
  return manifest;
}

function differences({ hashes, repeated }: Contents, root: string, { files }: Manifest): string[] {
  const signed = new Map(files.map(({ name, sha256 }) => [root + name, sha256]));
  const own = [root + MANIFEST_FILE, root + SIGNATURE_FILE];
  const shown = (name: string): string => (name.startsWith(root) ? name.slice(root.length) : `../${name}`);
  const lines = [...signed].flatMap(([name, sha256]) => {
    if (!hashes.has(name)) return `Removed: ${shown(name)}`;
    return hashes.get(name) === sha256 ? [] : `Changed: ${shown(name)}`;
  });
  const added = [...hashes.keys()].filter((name) => !signed.has(name) && !own.includes(name));
  return [...lines, ...[...added, ...repeated].map((name) => `Added: ${shown(name)}`)];
}

function verdictLines(manifest: Manifest, changes: readonly string[], fingerprint: string | undefined): string[] {
  const { organisation, from, to, people, hosts, created, created_by: author, files } = manifest;
  const signer = fingerprintOf(manifest.key);
  const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
  return [
    changes.length === 0
      ? `The audit pack is as it was signed: ${files.length.toLocaleString('en')} files.`
      : 'The audit pack FAILS verification: it is not as it was signed.',
    ...indented(changes.slice(0, MOST_NAMED)),
    ...indented(changes.length > MOST_NAMED ? [`And ${changes.length - MOST_NAMED} more.`] : []),
    ...(isSound(manifest) ? [] : ['The audit trail FAILED verification when the pack was made:']),
    ...indented(faultLines(manifest, translator('en'))),
    `Covers: ${[organisation, ...people, ...hosts].map(({ name }) => name).join(', ')}, from ${from} to ${to}`,
    `Made: ${created} by ${author}`,
    `Signing key: ${signer}`,
    ...(fingerprint === undefined
      ? ["Anybody can sign a pack. Compare this key with the server's, or give --fingerprint."]
      : []),
    ...(fingerprint && fingerprint !== signer
      ? [`The audit pack FAILS verification: its key is not ${fingerprint}.`]
      : []),
  ];
}

/** It needs no data folder and no secret. */
export async function verifyPack(pack: string, fingerprint?: string): Promise<{ text: string; isIntact: boolean }> {
  try {
    const contents = await readContents(pack);
    const root = rootOf(contents);
    const manifest = signedManifest(contents, root);
    const changes = differences(contents, root, manifest);
    const hasRightKey = fingerprint === undefined || fingerprint === fingerprintOf(manifest.key);
    // A name in a pack may hold what a terminal would obey.
    const lines = verdictLines(manifest, changes, fingerprint).map((line) => line.replace(/\p{C}/gu, '?'));
    return { text: lines.join('\n'), isIntact: changes.length === 0 && isSound(manifest) && hasRightKey };
  } catch (error) {
    throw new StartupError(`The audit pack ${pack} fails verification: ${causeOf(error)}.`);
  }
}
