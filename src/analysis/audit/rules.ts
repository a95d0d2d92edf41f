import type { Rule } from './rule';
import { longInstructions } from './rules/long-instructions';
import { markerBreakout } from './rules/marker-breakout';
import { missingArgumentAccepted } from './rules/missing-argument-accepted';
import { missingDescription } from './rules/missing-description';
import { offSpec } from './rules/off-spec';
import { secretInTemplate } from './rules/secret-in-template';
import { unfilledPlaceholder } from './rules/unfilled-placeholder';
import { unknownArgumentAccepted } from './rules/unknown-argument-accepted';
import { unmarkedInput } from './rules/unmarked-input';
import { unusedArgument } from './rules/unused-argument';
import { wrongErrorCode } from './rules/wrong-error-code';

/** In the order in which they run: those that read every reply come after those that send requests. */
export const RULES: Rule[] = [
  missingArgumentAccepted,
  wrongErrorCode,
  markerBreakout,
  unusedArgument,
  unknownArgumentAccepted,
  unmarkedInput,
  unfilledPlaceholder,
  secretInTemplate,
  offSpec,
  longInstructions,
  missingDescription,
];
