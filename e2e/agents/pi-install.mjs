import { condaProgram, installFromConda } from '../support/conda.mjs';

const spec = 'nodejs=22.22.3';

const [major, minor] = process.versions.node.split('.').map(Number);
const isOwnNodeSuitable = major > 22 || (major === 22 && minor >= 19);

/** The Node that runs pi, which needs 22.19 or later. */
export const piNode = isOwnNodeSuitable ? process.execPath : condaProgram(spec, 'node');

/** Installs a Node for pi if it needs one, and says whether its tests can run. */
export const installPi = () => isOwnNodeSuitable || installFromConda(spec, 'the pi tests');
