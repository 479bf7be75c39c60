import { sharedHomeFixture } from '../../core/test/adapter-fixture.js';

export const fixture = () => sharedHomeFixture('.local/share/opencode', 'opencode.db');
