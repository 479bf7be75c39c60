import { bundle } from '../../tsup.base.js';

export default bundle({ entry: ['src/index.ts', 'src/extension.ts', 'src/sandbox-tools.ts'] });
