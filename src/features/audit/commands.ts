import { hrefOf, navigate } from '@/stores/route';
import type { Session } from '@/stores/session/session';
import { action, type Command } from '@/ui/commands';

export function auditCommands({ key }: Session): Command[] {
  const show = (page: string) => (): void => navigate(hrefOf(['explore'], { server: key, page }));
  return [action('Audit the server', show('audit')), action('Show the cases', show('cases'))];
}
