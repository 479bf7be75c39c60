import { join } from 'node:path';
import { readText } from '../../../platform/files.js';
import { ancestorsOf, isInside } from '../../../platform/paths.js';
import type { Command } from './shell.js';

// Finds the commands that need another version of a toolchain than this machine has.

/** Each is absent if the machine does not say. */
export interface Versions {
  /** As `rustc --version` prints it. */
  rust?: string;
  /** Such as 8 or 21. */
  java?: number;
}

/** Java 8 is also called 1.8. */
export const javaNumber = (version: string) => Number.parseInt(version.replace(/^1\./, ''), 10);

/** Miri comes only with a nightly toolchain. */
export const isNightly = (rust = '') => /nightly|miri/.test(rust);

/** The nearest file of one of these names, in the folder or above it in the project. */
const nearest = (top: string, dir: string, ...names: string[]) =>
  ancestorsOf(join(top, dir))
    .filter((folder) => isInside(folder, top))
    .flatMap((folder) => names.flatMap((name) => readText(join(folder, name)) ?? []))[0];

function lackOfRust(top: string, { dir, env, rust }: Command, expanded: string, here: Versions): string | undefined {
  if (!/\b(cargo|rustc|rustdoc|rustfmt)\b/.test(expanded)) return undefined;
  const pinned = nearest(top, dir, 'rust-toolchain', 'rust-toolchain.toml')?.replace(/#.*/g, '');
  const own = pinned ?? here.rust ?? '';
  const [, named] = /\b(?:(?:cargo|rustc|rustdoc|rustfmt) \+|rustup run )([\w.-]+)/.exec(expanded) ?? [];
  const isOwn = named === 'stable' ? !/nightly|beta/.test(own) : own.includes(named ?? '');
  if (!isOwn) return `it needs Rust ${named}`;
  const flags = Object.entries(env).flatMap(([name, value]) => (/^(RUST|CARGO|MIRI)/.test(name) ? value : []));
  const all = [expanded, ...flags].join(' ');
  const isUnstable = /(^|[\s='"])-Z ?[a-z]|\bcargo miri\b/.test(all);
  const isUnlocked = 'RUSTC_BOOTSTRAP' in env || all.includes('RUSTC_BOOTSTRAP');
  return (isNightly(rust) || (isUnstable && !isUnlocked)) && !isNightly(own) ? 'it needs Rust nightly' : undefined;
}

/** By version of Java, the first Gradle that runs on it. */
const firstGradles: Record<number, string> = {
  ...{ 9: '4.3', 10: '4.7', 11: '5.0', 12: '5.4', 13: '6.0', 14: '6.3', 15: '6.7', 16: '7.0', 17: '7.3' },
  ...{ 18: '7.5', 19: '7.6', 20: '8.3', 21: '8.5', 22: '8.8', 23: '8.10', 24: '8.14', 25: '9.1', 26: '9.4' },
};

/** Why the `gradlew` of a folder does not run here. */
export function lackOfGradle(top: string, dir: string, { java }: Versions): string | undefined {
  const wrapper = nearest(top, dir, 'gradle/wrapper/gradle-wrapper.properties') ?? '';
  const [, gradle] = /^distributionUrl.*gradle-(\d+\.\d+)/m.exec(wrapper) ?? [];
  if (!gradle || !java) return undefined;
  const isBefore = (other: string) => gradle.localeCompare(other, 'en', { numeric: true }) < 0;
  const isTooOld = Object.entries(firstGradles).some(([since, first]) => java >= Number(since) && isBefore(first));
  return isTooOld || (java < 17 && !isBefore('9.0')) ? `Gradle ${gradle} does not run on Java ${java}` : undefined;
}

function lackOfJava(expanded: string, { java }: Versions): string | undefined {
  if (!java) return undefined;
  const oldest = java >= 20 ? 8 : java >= 12 ? 7 : java >= 9 ? 6 : 1;
  const wanted = /(?:\bjavac .*?-(?:source|target|release)[ =]|maven\.compiler\.(?:source|target|release)=)([\d.]+)/g;
  const other = [...expanded.matchAll(wanted)]
    .map(([, version = '']) => javaNumber(version))
    .find((it) => it < oldest || it > java);
  return other ? `Java ${java} cannot compile for Java ${other}` : undefined;
}

/** Why a command cannot run with the toolchains here. `expanded` is all that it runs. */
export const lackOfToolchain = (top: string, command: Command, expanded: string, here: Versions) =>
  lackOfRust(top, command, expanded, here) ??
  lackOfJava(expanded, here) ??
  (/\bgradlew\b/.test(expanded) ? lackOfGradle(top, command.dir, here) : undefined);
