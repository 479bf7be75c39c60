import { bundle } from '../../tsup.base.js';

export default bundle({ entry: { index: 'src/index.ts', conformance: 'src/conformance/index.ts' } });
