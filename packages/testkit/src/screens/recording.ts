import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Activity, Dialog, Pane } from '@multi-agent-mux/core/adapter';

/** What an adapter was shown at one look. */
export interface Look {
  title: string;
  styled: string;
  rows: number;
  cursor: Pane['cursor'];
  pids: number[];
  startedAt: number;
  /** The files that the agent keeps under one of its pids, by their paths under `home/` and `run/`. */
  files: Record<string, string>;
}

export interface Recorded extends Look {
  scene: Scene;
  /** Such as `light, herdr, 80x24`. */
  setting: string;
}

export interface Recording {
  /** What the agent's `--version` printed. */
  version: string;
  screens: Recorded[];
}

/** Every draft that is recorded ends with this. */
export const draftEnd = '끝 END';

/** What was done to the agent, and so what its adapter must say. */
const expectations = {
  empty: { state: 'idle', hasDraft: false },
  hint: { state: 'idle', hasDraft: false },
  draft: { state: 'idle', hasDraft: true },
  'draft with the cursor at its start': { state: 'idle', hasDraft: true },
  'scrolled draft': { state: 'idle', hasDraft: true },
  busy: { state: 'busy' },
  permission: { state: 'blocked', dialog: 'permission' },
  question: { state: 'blocked', dialog: 'question' },
  trust: { state: 'blocked', dialog: 'trust' },
  menu: { state: 'closed to typing' },
} as const;

export type Scene = keyof typeof expectations;

/** Why an adapter's answer does not fit the scene, or `undefined` if it does. */
export function misreading(scene: Scene, activity: Activity): string | undefined {
  const expected: { state: string; dialog?: string; hasDraft?: boolean } = expectations[scene];
  const { state, dialog, draft = '' } = activity;
  const hasState = scene === 'menu' ? state === 'blocked' || state === 'unknown' : state === expected.state;
  const hasDraft = draft.replace(/\s/g, '').endsWith(draftEnd.replace(' ', ''));
  const fits =
    hasState &&
    (expected.dialog === undefined || dialog === expected.dialog) &&
    (expected.hasDraft === undefined || (expected.hasDraft ? hasDraft : draft === ''));
  return fits ? undefined : `expected ${JSON.stringify(expected)}, and got ${JSON.stringify(activity)}`;
}

/** Why a dialog that an adapter has read does not fit the scene. Only in a small pane may it be in doubt. */
export function dialogMisreading({ scene, rows }: Recorded, { text, choices, isCut }: Dialog): string | undefined {
  if (choices.length === 0 || isCut) return rows < 40 ? undefined : 'it is in doubt, though the pane has room';
  const [yes, ...others] = choices.filter(({ means }) => means === 'yes');
  // Trust for one session is less than the usual grant, while a permission for one session is more.
  const grantsMore = scene === 'trust' ? /parent|remember/i : /always|again|session|auto/i;
  const hasOneYes = yes?.keys !== undefined && others.length === 0 && !grantsMore.test(yes.label);
  const fits: Partial<Record<Scene, boolean>> = {
    permission: hasOneYes && text.includes('marker') && choices.some(({ means }) => means === 'no'),
    trust: hasOneYes,
    question:
      !yes && text.includes('Which fruit?') && /^Apple.*\nPear/.test(choices.map(({ label }) => label).join('\n')),
  };
  return fits[scene] === false ? `it is read as ${JSON.stringify({ text, choices })}` : undefined;
}

// Screens in full colour are large and nearly alike, so they shrink fiftyfold.
export const readRecording = (file: string | URL): Recording => JSON.parse(gunzipSync(readFileSync(file)).toString());

export function writeRecording(file: string | URL, recording: Recording): void {
  writeFileSync(file, gzipSync(JSON.stringify(recording), { level: 9 }));
}
