// Servers of tools and resources for the audit: sound in every way but what a definition itself does.
export const object = (properties = {}, more = {}) => ({ type: 'object', properties, ...more });
export const tool = (name, more = {}) => ({
  name,
  description: 'Does one thing.',
  inputSchema: object(),
  ...more,
});
export const resource = (uri, more = {}) => ({ uri, name: 'notes', description: 'Some notes.', ...more });
export const resourceTemplate = (uriTemplate) => ({ uriTemplate, name: 'notes', description: 'Some notes.' });

/** The text as invisible tag characters. */
export const invisible = (text) =>
  String.fromCodePoint(...Array.from(text, (one) => 0xe0000 + one.codePointAt(0)));

export function offering({ tools, resources, resourceTemplates }, { methods, ...scenario } = {}) {
  return {
    ...scenario,
    methods: {
      'tools/list': tools && (() => ({ tools })),
      'resources/list': (resources ?? resourceTemplates) && (() => ({ resources: resources ?? [] })),
      'resources/templates/list': resourceTemplates && (() => ({ resourceTemplates })),
      ...methods,
    },
  };
}
