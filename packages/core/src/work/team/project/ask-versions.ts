import { join } from 'node:path';
import { findProgram, outputOf, run } from '../../../platform/run.js';
import type { Environment } from '../../../platform/variables.js';
import { javaNumber, type Versions } from './versions.js';

async function askJava(env: Environment): Promise<number | undefined> {
  // Maven and Gradle prefer JAVA_HOME to the PATH.
  const java = await findProgram(env.JAVA_HOME ? join(env.JAVA_HOME, 'bin', 'java') : 'java', env);
  const said = java && (await run(java, ['-version'], { env, timeoutMs: 20_000 })).stderr;
  const [, version] = /version "(\d[^"]*)"/.exec(said ?? '') ?? [];
  return version ? javaNumber(version) : undefined;
}

/** Asks the toolchains that a project's files show. They run outside the project, which could have them download or run something. */
export async function askVersions(files: string[], env: Environment): Promise<Versions> {
  const has = (name: RegExp) => files.some((file) => name.test(file));
  const [rust, java] = await Promise.all([
    has(/Cargo\.toml$/) ? outputOf('rustc', ['--version'], { env: { ...env, RUSTUP_AUTO_INSTALL: '0' } }) : undefined,
    has(/(pom\.xml|gradlew|\.java)$/) ? askJava(env) : undefined,
  ]);
  return { rust, java };
}
