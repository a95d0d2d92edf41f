import { pythonProject } from '@/course/project/python';
import { inspect } from '@/lib/secrets/outgoing';
import { knownSecrets } from '@/stores/secrets/known-secrets';
import { saveFile } from '@/ui/save-file';
import { letOut } from '@/workbench/outgoing/let-out';

export const reviewed = (code: string, subject: string, verb: 'Copy' | 'Save'): Promise<string | undefined> =>
  letOut(
    inspect((screen) => screen(code, { where: 'Code' }), knownSecrets()),
    { subject, verb },
  );

export const codeToCopy = (code: string): Promise<string | undefined> => reviewed(code, 'this code', 'Copy');

export async function downloadPython(typed: string): Promise<void> {
  const code = await reviewed(typed, 'the project', 'Save');
  if (code === undefined) return;
  const { name, bytes } = pythonProject(code, location.origin);
  saveFile(name, bytes);
}
