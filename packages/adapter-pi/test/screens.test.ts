import { describeScreens } from '../../testkit/src/screens/replay.js';
import Adapter from '../src/index.js';

describeScreens(new Adapter(), new URL('screens.json.gz', import.meta.url));
