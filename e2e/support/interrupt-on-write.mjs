// Loaded into the command, this presses Ctrl+C at the worst moment: just after a temporary file is written.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { writeFileSync } = fs;
fs.writeFileSync = (path, ...rest) => {
  writeFileSync(path, ...rest);
  if (!String(path).endsWith('.tmp')) return;
  console.error('Interrupting');
  process.kill(process.pid, 'SIGINT');
};
syncBuiltinESMExports();
