import { type ClientCommand, URL_HELP } from './client-command';

export const getCommand: ClientCommand<{ args?: string }> = {
  name: 'get',
  usage: '[URL] PROMPT [NAME=VALUE…]',
  description: 'get a prompt and print its messages',
  declare: (command) =>
    command
      .argument('[URL]', URL_HELP)
      .argument('[PROMPT]', 'the name of the prompt')
      .argument('[NAME=VALUE...]', 'its arguments')
      .option('--args <JSON>', 'the arguments as a JSON object, sent as typed'),
  async run({ words: [name, ...pairs], options, connect }) {
    if (name === undefined)
      throw new Error(
        'Name the server and the prompt, as in: mcp-lab get builtin:helpdesk summarize text=Hello',
      );
    const { get, readArguments } = await import('../get-command');
    const argumentsJson = readArguments(pairs, options.args);
    return connect((connection) => get(connection, name, argumentsJson, options));
  },
};
