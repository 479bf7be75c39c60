import { sharedHomeFixture } from '../../core/test/adapter-fixture.js';

export const fixture = () => sharedHomeFixture('.hermes', 'state.db');
