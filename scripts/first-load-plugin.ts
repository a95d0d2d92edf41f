// Makes index.html name all that the page needs until it has listed a server's prompts, and nothing more.
import { parse } from 'postcss';
import type { HtmlTagDescriptor, Plugin, Rolldown } from 'vite';

const STYLES = '/src/web/ui/styles.css';

const link = (rel: string, href: string): HtmlTagDescriptor => ({
  tag: 'link',
  attrs: { rel, crossorigin: true, href },
  injectTo: 'head',
});

/** main.ts, render.tsx which it imports without waiting, and all that they import. */
function firstScripts(bundle: Rolldown.OutputBundle): Rolldown.OutputChunk[] {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const roots = chunks.filter(
    ({ isEntry, moduleIds }) => isEntry || moduleIds.some((id) => id.endsWith('/app/render.tsx')),
  );
  if (roots.length !== 2) throw new Error('main.ts and render.tsx must each be a chunk of its own.');
  const found = new Set(roots);
  for (const { imports } of found)
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) found.add(chunk);
  return [...found];
}

/** The reset's rules for elements that only forms, dialogs and prose have. */
const LATER_ELEMENTS =
  /^(abbr|hr|progress|small|sub|summary|sup|table|textarea)\b|optgroup|::(-webkit-(date|calendar|inner|outer)|file-selector)/;

/** Leaves out those and each rule whose classes the code never names, and then each variable that nothing reads. */
function stylesUsedBy(code: string, css: string): string {
  const words = new Set(code.split(/[\s"`{}$]+/));
  const sheet = parse(css);
  sheet.walkRules((rule) => {
    const classes = Array.from(rule.selector.matchAll(/\.((?![\d])(?:[\w-]|\\.)+)/g), ([, name = '']) =>
      name.replace(/\\(.)/g, '$1'),
    );
    const isUnnamed = classes.length > 0 && !classes.some((name) => words.has(name));
    if (isUnnamed || rule.selectors.every((selector) => LATER_ELEMENTS.test(selector))) rule.remove();
  });
  const kept = code + sheet.toString();
  const isRead = (variable: string): boolean => kept.includes(`var(${variable}`);
  sheet.walkDecls(/^--/, (declaration) => {
    if (!isRead(declaration.prop)) declaration.remove();
  });
  sheet.walkAtRules((rule) => {
    if (rule.name === 'property' ? !isRead(rule.params) : rule.name !== 'layer' && rule.nodes?.length === 0)
      rule.remove();
  });
  return sheet.toString();
}

/** The whole style sheet comes with the first part that loads on demand: see ui/on-demand.tsx. */
export function firstLoad(): Plugin {
  let stylesFile = STYLES;
  return {
    name: 'first-load',
    generateBundle(_, bundle) {
      const whole = Object.values(bundle).find(
        (file) => file.type === 'asset' && file.names.includes('styles.css'),
      );
      if (whole?.type !== 'asset') throw new Error('styles.css is not a file of its own.');
      const code = firstScripts(bundle).map((chunk) => chunk.code);
      const source = stylesUsedBy(code.join('\n'), whole.source.toString());
      stylesFile = `./${this.getFileName(this.emitFile({ type: 'asset', name: 'first-styles.css', source }))}`;
    },
    transformIndexHtml: (html, { bundle }) => [
      link('stylesheet', stylesFile),
      ...(bundle ? firstScripts(bundle) : [])
        .filter(({ fileName }) => !html.includes(fileName))
        .map(({ fileName }) => link('modulepreload', `./${fileName}`)),
    ],
  };
}
