// A browser's text box turns every line end into LF.

/** The text as a text box holds it. */
export const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n');

/** Gives the lines around an edit their own ends again. A new line gets CRLF if the text had one. */
export function keepLineEnds(before: string, edited: string): string {
  if (!before.includes('\r')) return edited;
  const shown = withLineFeeds(before);
  const shortest = Math.min(shown.length, edited.length);
  let [head, tail] = [0, 0];
  while (head < shortest && shown[head] === edited[head]) head++;
  while (head + tail < shortest && shown.at(-1 - tail) === edited.at(-1 - tail)) tail++;
  const ends: string[] = before.match(/\r\n?|\n/g) ?? [];
  const newEnd = ends.includes('\r\n') ? '\r\n' : '\n';
  const removed = shown.slice(head, shown.length - tail).split('\n').length - 1;
  let line = 0;
  return edited.replaceAll('\n', (_, at: number) => {
    if (at < head) return ends[line++] ?? newEnd;
    return at < edited.length - tail ? newEnd : (ends[removed + line++] ?? newEnd);
  });
}

/** The text with `pasted` in the place of a selection, whose offsets count each line end as one character. */
export function withPasted(text: string, start: number, end: number, pasted: string): string {
  const offsetOf = (shown: number): number => {
    let at = 0;
    for (let left = shown; left > 0; left--) at += text.startsWith('\r\n', at) ? 2 : 1;
    return at;
  };
  return text.slice(0, offsetOf(start)) + pasted + text.slice(offsetOf(end));
}
