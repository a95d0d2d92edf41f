import { z } from 'zod';
import { type Arguments, isArguments } from './case';

const optional = z.string().optional();

/** A case as the browser keeps it. cases-file.ts has the form that people commit. */
export const STORED_CASE = z.object({
  name: z.string(),
  prompt: z.string(),
  arguments: z.custom<Arguments>(isArguments),
  messages: z.array(
    z.object({ role: optional, type: z.string(), uri: optional, mimeType: optional, text: z.string() }),
  ),
  error: z.number().optional(),
});
