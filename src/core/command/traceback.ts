// Reads an exception from a Python server's stderr, since its SDK tells a client only that something failed.

export interface LoggedException {
  message: string;
  /** In the server's own code, not in a library. */
  line?: number;
}

const START = 'Traceback (most recent call last):';
const EXCEPTION = /^(?!File$)(?:\w+\.)*([A-Z]\w*(?::|$).*)/;
const CHAINED = /^(The above exception was|During handling of)/;
const LIBRARY = /(site|dist)-packages|[/\\]lib[/\\]python\d|[/\\]Lib[/\\]|^</;

/** All that Python's SDK 2.x tells a client of an exception that is not one of its own. */
export const isHiddenException = (message: string): boolean =>
  /^(Internal server error|Error (executing tool|rendering prompt|reading resource|creating resource from template|completing argument)\s+\S+)$/.test(
    message,
  );

const isWrapper = (exception: string): boolean => isHiddenException(exception.replace(/^[\w.]+:\s/, ''));

/** With `rich` installed, the SDK's log is indented, and wrapped anywhere. */
function readTraceback([head = '', ...rest]: string[]): LoggedException | undefined {
  const margin = head.indexOf(START);
  const lines = rest.map((line) => (line.slice(0, margin).trim() ? '' : line.slice(margin).trimEnd()));
  const at = lines.findIndex((line) => EXCEPTION.test(line));
  if (at < 0) return undefined;
  const next = lines.findIndex((line, index) => index > at && (line === '' || CHAINED.test(line)));
  // Nothing marks the end of the last message in a plain log.
  const end = next >= 0 ? next : margin === 0 ? at + 1 : lines.length;
  const message = lines
    .slice(at, end)
    .join(margin > 0 ? ' ' : '\n')
    .replace(EXCEPTION, '$1');
  const frames = lines
    .slice(0, at)
    .join('')
    .replace(/\s/g, '')
    .matchAll(/File"([^"]+)",line(\d+)/g);
  const own = [...frames].findLast(([, file = '']) => !LIBRARY.test(file));
  return { message, line: own && Number(own[2]) };
}

/** The last exception in the lines that is not the SDK's wrapper of another. */
export function loggedExceptionIn(lines: string[]): LoggedException | undefined {
  const starts = lines.flatMap((line, at) => (line.trim() === START ? at : []));
  return starts
    .map((start, index) => readTraceback(lines.slice(start, starts[index + 1])))
    .findLast((found) => found && !isWrapper(found.message));
}

/** The server's own exception, if the lines end with the SDK's wrapper of it. */
export function wrappedExceptionIn(lines: string[]): LoggedException | undefined {
  return isWrapper(lines.at(-1)?.trim() ?? '') ? loggedExceptionIn(lines) : undefined;
}
