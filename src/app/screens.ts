import type { Screen } from './screen';

const modules = import.meta.glob<Screen>('./screens/*.tsx', { eager: true, import: 'default' });

export const SCREENS = Object.values(modules).sort((a, b) => a.order - b.order);
