import { toUint8Array } from 'js-base64';
import type { Content, EmbeddedResource } from './content';

const TEXT_TYPES = /^text\/|[/+](json|xml|yaml|x-yaml|javascript|typescript|toml|sql|x-sh|x-ndjson)\s*(;|$)/i;
const decoded = new WeakMap<EmbeddedResource, string>();

/** The text that a reader would see in this content; undefined for images, audio and binary files. */
export function textOf(content: Content): string | undefined {
  if (content.type === 'text') return content.text;
  if (content.type !== 'resource') return undefined;
  if (content.text !== undefined || !TEXT_TYPES.test(content.mimeType ?? '')) return content.text;
  const charset = /charset="?([\w-]+)/i.exec(content.mimeType ?? '')?.[1];
  try {
    if (!decoded.has(content))
      decoded.set(content, new TextDecoder(charset).decode(toUint8Array(content.blob ?? '')));
  } catch {
    // An unknown charset: the blob is then offered as a file.
  }
  return decoded.get(content);
}

/** The text, or a short stand-in for content that has none. */
export function plainTextOf(content: Content): string {
  const name = 'uri' in content ? content.uri : 'mimeType' in content ? content.mimeType : 'content';
  return textOf(content) ?? `[${content.type} ${name}]`;
}
