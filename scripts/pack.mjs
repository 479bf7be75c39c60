// Packs each package into the folder named on the command line, as NAME.tgz.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';

const pnpm = resolve('.tools', 'node_modules', '.bin', 'pnpm');
for (const folder of readdirSync('packages')) {
  const tarball = resolve(process.argv[2] ?? '.', `${folder}.tgz`);
  execFileSync(pnpm, ['pack', '--out', tarball], { cwd: join('packages', folder) });
  console.log(tarball);
}
