packages:
  - packages/*
  - examples/*
  - e2e

onlyBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - better-sqlite3
  - esbuild

# The dashboard's line editor needs this only on Windows.
ignoredOptionalDependencies:
  - koffi

# These agents' install scripts reach into the user's own home. Each package works without its script.
ignoredBuiltDependencies:
  - "@github/keytar"
  - "@xai-official/grok"
  - cline
  - node-pty
  - opencode-ai
  - protobufjs
