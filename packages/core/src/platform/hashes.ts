// Loading node:crypto takes a tenth of a `mam list`, which needs none of this, so it is loaded at first use.
const nodeCrypto = () => process.getBuiltinModule('node:crypto');

export const randomHex = (bytes: number) => nodeCrypto().randomBytes(bytes).toString('hex');

export const fullHash = (text: string) => nodeCrypto().createHash('sha256').update(text).digest('hex');

export const shortHash = (text: string) => fullHash(text).slice(0, 12);
