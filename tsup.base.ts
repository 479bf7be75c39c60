import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Options } from 'tsup';

type Plugin = NonNullable<Options['plugins']>[number];

/** Bundled packages ask that their licence travels with their code. */
function licences(outDir = 'dist'): Plugin {
  const folders = new Set<string>();
  return {
    name: 'licences',
    renderChunk(code) {
      for (const [, folder] of code.matchAll(/^\/\/ (.*node_modules\/(?:@[^/]+\/)?[^/]+)\//gm)) {
        if (folder && existsSync(folder)) folders.add(folder);
      }
      return undefined;
    },
    buildEnd() {
      const texts = [...folders].sort().flatMap((folder) =>
        readdirSync(folder)
          .filter((file) => /^licen[cs]e/i.test(file))
          .map((file) => `${folder.split('node_modules/').pop()}\n\n${readFileSync(join(folder, file), 'utf8')}`),
      );
      if (texts.length > 0) writeFileSync(join(outDir, 'THIRD-PARTY-LICENSES.txt'), texts.join('\n\n'));
    },
  };
}

/** Development dependencies are bundled, because loading them file by file costs more than a `mam list` may take. */
export function bundle(options: Options): Options {
  return {
    format: 'esm',
    target: 'node20',
    clean: true,
    dts: true,
    removeNodeProtocol: false,
    plugins: [licences(options.outDir)],
    // Bundled CommonJS code expects `require` and `__filename`.
    banner: {
      js: "import { createRequire as __require_ } from 'node:module'; const require = __require_(import.meta.url);",
    },
    define: { __filename: 'import.meta.url' },
    ...options,
  };
}

/**
 * Builds one entry point as a single CommonJS file, beside the bundle `main` of the same package. Modules that the code
 * imports on demand and that `main` has as entry points are left out, and loaded from there.
 */
export function singleFile(main: Options, options: Options): Options {
  const onDemand = Object.entries(main.entry ?? {});
  const leaveToMain: NonNullable<Options['esbuildPlugins']>[number] = {
    name: 'leave-to-main',
    setup: (build) =>
      build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
        const source = resolve(resolveDir, path).replace(/\.js$/, '.ts');
        const [name] = onDemand.find(([, entry]) => kind === 'dynamic-import' && resolve(entry) === source) ?? [];
        return name ? { path: `./${name}${main.outExtension?.({} as never).js ?? '.js'}`, external: true } : undefined;
      }),
  };
  return {
    format: 'cjs',
    target: 'node20',
    noExternal: main.noExternal,
    external: main.external,
    removeNodeProtocol: false,
    shims: true,
    // Node reads all of a file before it runs any, so its size is time.
    minify: true,
    esbuildPlugins: [leaveToMain],
    ...options,
  };
}
