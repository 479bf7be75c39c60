import { join } from 'node:path';
import { quote } from 'shlex';
import { parse } from 'smol-toml';
import { readText } from '../../../platform/files.js';
import type { Folder, Recipe } from './folder.js';

interface PythonProject {
  project?: { 'optional-dependencies'?: object };
  'build-system'?: object;
  'dependency-groups'?: Record<string, unknown[]>;
}

/** pip will say what is wrong with a file that cannot be read. */
function projectIn({ path }: Folder): PythonProject {
  try {
    return parse(readText(join(path, 'pyproject.toml')) ?? '');
  } catch {
    return {};
  }
}

const requirementFiles = [
  'requirements',
  'requirements-dev',
  'requirements-test',
  'dev-requirements',
  'test-requirements',
  'requirements/test',
  'requirements/tests',
];

/** What a project says that its tests need, as arguments of `pip install`. */
function testRequirements(folder: Folder): string[] {
  const project = projectIn(folder);
  const forTests = (table: object = {}) => ['test', 'tests', 'testing', 'dev'].find((name) => name in table);
  const [extra, group] = [forTests(project.project?.['optional-dependencies']), forTests(project['dependency-groups'])];
  const isPackage = project.project || project['build-system'] || folder.has('setup.py');
  const listed = project['dependency-groups']?.[group ?? ''] ?? [];
  return [
    ...(isPackage ? ['-e', extra ? `.[${extra}]` : '.'] : []),
    ...requirementFiles.flatMap((name) => (folder.has(`${name}.txt`) ? ['-r', `${name}.txt`] : [])),
    ...new Set([...listed.filter((it) => typeof it === 'string'), 'pytest']),
  ];
}

const activate = '. .venv/bin/activate';

/** In an environment of its own, since it removes or pins what it finds in the project's. */
const fetched = (tool: string) =>
  `python3 -m venv .venv/${tool} && .venv/${tool}/bin/pip install --quiet ${tool} && ln -sf ../${tool}/bin/${tool} .venv/bin/`;

const managers = {
  uv: 'uv sync --all-extras --all-packages',
  poetry: 'poetry install',
  pdm: 'pdm install',
};

/** With the user's own interpreter, an editable install would import the main checkout's code. So each checkout gets its own. */
export function ofPython(folder: Folder): Recipe {
  const { ciCommands, isInstalled } = folder;
  const uses = (tool: string) => ciCommands.some((text) => new RegExp(`^${tool} (run|sync|install)\\b`).test(text));
  const [tool, usual] = Object.entries(managers).find(([name]) => folder.has(`${name}.lock`) || uses(name)) ?? [];
  // A type checker's result depends on which extras are there.
  const asInCi = new Set(ciCommands.filter((text) => new RegExp(`^${tool} (install|sync)\\b[^$]*$`).test(text)));
  const install = asInCi.size === 1 ? [...asInCi][0] : usual;
  // Linters are often installed by CI alone.
  const ofCi = ciCommands.flatMap(
    (text) => /\bpip3? install (?:(?:-U|--upgrade|--user|--system) )*([^$*|]+)$/.exec(text)?.[1] ?? [],
  );
  const added = [
    ...new Set(ofCi.filter((it) => !/^((pip|setuptools|wheel|uv|poetry|pdm)\S* ?)+$|dist\/|:\/\//.test(it))),
  ];
  const pip = `${tool === 'uv' ? 'uv pip' : 'pip'} install --quiet`;
  const steps = [
    ...(tool === 'uv' && isInstalled(tool) ? [install, activate] : ['python3 -m venv .venv', activate]),
    ...(tool && !isInstalled(tool) ? [fetched(tool), install] : tool && tool !== 'uv' ? [install] : []),
    ...(tool ? [] : [`${pip} ${testRequirements(folder).map(quote).join(' ')}`]),
    ...added.map((args) => `${pip} ${args}`),
  ];
  const hasTests = folder.files.some((file) => /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(file));
  return { setup: steps.join(' && '), prelude: activate, usual: hasTests ? ['python -m pytest'] : [] };
}
