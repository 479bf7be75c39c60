import { join } from 'node:path';
import { readJson } from '../platform/files.js';
import { writeInto } from '../platform/folders.js';
import { shortHash } from '../platform/hashes.js';
import type { Paths } from '../platform/paths.js';
import { userStateDir } from '../platform/paths.js';
import type { UserEnvironment } from '../platform/variables.js';

// How a workspace's web page is reached. That lies outside `.mam/`, which sessions with `allow-mam` can read.

export interface PageSettings {
  secret: string;
  /** The one that it last had, so that an open page and a tunnel find it again. */
  port: number | null;
  publicUrl: string | null;
  /** The service keeps it running. */
  isKept: boolean;
}

type Owner = { env: UserEnvironment; paths: Paths };

const folderOf = ({ env }: Owner) => join(userStateDir(env), 'pages');
const nameOf = ({ paths }: Owner) => `${shortHash(paths.workspace)}.json`;

export const pageSettingsOf = (owner: Owner) =>
  readJson<PageSettings>(join(folderOf(owner), nameOf(owner))) as PageSettings | undefined;

export const savePageSettings = (owner: Owner, settings: PageSettings) =>
  writeInto(folderOf(owner), nameOf(owner), JSON.stringify(settings));

export const pageLockOf = ({ paths }: Pick<Owner, 'paths'>) => paths.lock('page');

/** The address of a part of the page, without the secret. A browser that has opened the page before remembers that. */
export function linkTo(owner: Owner, path: string): string | undefined {
  const { publicUrl, port } = pageSettingsOf(owner) ?? {};
  const origin = publicUrl ?? (port && `http://127.0.0.1:${port}`);
  return origin ? origin + path : undefined;
}
