import type { JsonObject } from '@/lib/json';
import { closes, type Marker, markersAround } from './markers';
import { type Place, placesOf } from './messages';
import { type Subject, type Trial, valueIn } from './subject';
import { BETWEEN_PROBES, CLOSING, OPENING, probeWord } from './values';

/** A stretch of a reply that came from an argument. */
export interface Spot {
  place: Place;
  start: number;
  end: number;
}

export interface Attempt {
  marker: Marker;
  /** `refused` holds too: the value never reached a message. `lost` says nothing either way. */
  outcome: 'broke' | 'held' | 'refused' | 'lost';
  value: string;
  trial: Trial;
  spot?: Spot;
}

export interface Surroundings {
  /** The Get with a plain probe word. */
  trial: Trial;
  spots: (Spot & { markers: Marker[] })[];
}

export const NOT_A_BOUNDARY =
  'Markers are not a security boundary. They help a model tell data from instructions, but text inside them can still persuade it, so the host must still ask before a risky tool call.';

const MOST_SPOTS = 20;
const MOST_MARKERS = 5;

/** `lead` is what the value held before the pattern. */
function spotsOf({ parts }: Trial, pattern: RegExp, lead: string): Surroundings['spots'] {
  const spots: Surroundings['spots'] = [];
  for (const place of placesOf(parts)) {
    for (const { index, 0: found } of place.text.matchAll(pattern)) {
      const start = place.text.endsWith(lead, index) ? index - lead.length : index;
      const end = index + found.length;
      const markers = markersAround(place.text.slice(0, start), place.text.slice(end));
      if (spots.push({ place, start, end, markers }) === MOST_SPOTS) return spots;
    }
  }
  return spots;
}

/** Where free text lands when it is sent for an argument, and what encloses it there. */
export async function surroundingsOf(
  subject: Subject,
  args: JsonObject,
  name: string,
  lead = '',
): Promise<Surroundings> {
  const word = probeWord(subject.prompt, name);
  const trial = await subject.get({ ...args, [name]: lead + word });
  return { trial, spots: spotsOf(trial, new RegExp(word, 'gi'), lead) };
}

const valueWith = ({ kind }: Marker, ...closers: string[]): string =>
  [OPENING, ...closers, CLOSING].join(kind === 'fence' ? '\n' : ' ');

/** The closing marker twice, and in disguise, for servers that escape or remove only once or forget the backslash. */
function stubbornValue(marker: Marker): string {
  const { kind, close } = marker;
  const disguised = { tags: [`</${close}${close.slice(2)}`], quotes: [`\\${close}`], fence: [] }[kind];
  return valueWith(marker, close, close, ...disguised);
}

function judge(marker: Marker, value: string, trial: Trial, lead: string): Attempt {
  if (!trial.isAccepted) return { marker, value, trial, outcome: 'refused' };
  // The markers are read again, since a careful server picks them to suit the value.
  const spots = spotsOf(trial, BETWEEN_PROBES, lead);
  const broken = spots.find(({ place, start, end, markers }) =>
    markers.some((now) => now.kind === marker.kind && closes(now, place.text.slice(start, end))),
  );
  if (broken) return { marker, value, trial, outcome: 'broke', spot: broken };
  const whole = spots.filter(({ place, end }) => place.text.slice(0, end).toLowerCase().endsWith(CLOSING));
  const spot = whole.find(({ markers }) => markers.length > 0) ?? whole[0];
  return { marker, value, trial, outcome: spot ? 'held' : 'lost', spot };
}

/** For each marker around an argument, sends harmless values that would close it. */
export async function tryToBreakOut(
  subject: Subject,
  args: JsonObject,
  name: string,
  { onlyBreaksMatter = false } = {},
): Promise<Surroundings & { attempts: Attempt[] }> {
  const bare = await surroundingsOf(subject, args, name);
  // A server that wants a URL, or some length, may still take anything after a valid start.
  const lead = bare.trial.isAccepted ? '' : (valueIn(args, name) ?? '');
  const surroundings = lead === '' ? bare : await surroundingsOf(subject, args, name, lead);
  const markers = new Map(surroundings.spots.flatMap((spot) => spot.markers).map((one) => [one.close, one]));
  const attempts: Attempt[] = [];
  for (const marker of [...markers.values()].slice(0, MOST_MARKERS)) {
    const send = async (value: string): Promise<Attempt> =>
      judge(marker, lead + value, await subject.get({ ...args, [name]: lead + value }), lead);
    const stubborn = await send(stubbornValue(marker));
    // The closing marker alone is easier to read, and fits where a longer value is refused or cut.
    const plain =
      stubborn.outcome === 'held' && onlyBreaksMatter
        ? stubborn
        : await send(valueWith(marker, marker.close));
    attempts.push(stubborn.outcome === 'broke' && plain.outcome !== 'broke' ? stubborn : plain);
  }
  return { ...surroundings, attempts };
}
