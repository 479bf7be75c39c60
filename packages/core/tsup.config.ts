import { bundle } from '../../tsup.base.js';

const published = { index: 'src/index.ts', adapter: 'src/adapter/index.ts' };

export default bundle({ entry: { ...published, monitor: 'src/monitor/main.ts' }, dts: { entry: published } });
