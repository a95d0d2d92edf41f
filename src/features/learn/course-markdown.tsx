// Draws a course's Markdown, which is untrusted: its HTML is sanitised, and it can load nothing.
import type { Nodes, Parent, Root } from 'mdast';
import { memo, type ReactNode, useMemo } from 'react';
import Markdown, { type Components, type ExtraProps } from 'react-markdown';
import rehypeRaw from 'rehype-raw';
import rehypeSanitize, { defaultSchema } from 'rehype-sanitize';
import remarkGfm from 'remark-gfm';
import { type Block, type Course, type Exercise, type Lesson, slugOf } from '@/course/course';
import { webUrl } from '@/mcp/address';
import { Guard } from '@/ui/guard';
import { onDemand } from '@/ui/on-demand';
import { languageOf } from '@/ui/viewers/languages';
import { INERT_COMPONENTS } from '@/ui/viewers/markdown-viewer';
import { TextViewer } from '@/ui/viewers/text-viewer';
import { BlockView } from './blocks/block-view';
import './course-markdown.css';
import { useLesson } from './lesson/lesson-context';
import { lessonHref } from './library';
import { ScreenLink } from './screen-link';
import { useLanguageOf } from './workspace/language';

const MermaidDiagram = onDemand('The diagram', () => import('./blocks/mermaid-diagram'));

/** The language of the fence that stands in for a live block. Its text is the block's index. */
const LIVE = 'live-block';
const SCHEMA = {
  ...defaultSchema,
  tagNames: defaultSchema.tagNames?.filter((tag) => tag !== 'picture' && tag !== 'source'),
  strip: ['script', 'style'],
};

/** A remark plugin that swaps the source of each block for its stand-in. */
function placeBlocks(blocks: Block[]): (root: Root) => void {
  const indexAt = new Map(blocks.map(({ line }, index) => [line, index]));
  return (root) => {
    let coveredUntil = 0;
    const keeps = (node: Nodes): boolean => {
      const line = node.position?.start.line ?? Infinity;
      if (line <= coveredUntil) return false;
      const index = node.type === 'code' ? indexAt.get(line) : undefined;
      if (index !== undefined) {
        Object.assign(node, { lang: LIVE, value: String(index) });
        coveredUntil = blocks[index]?.lastLine ?? 0;
      }
      if ('children' in node) prune(node);
      return true;
    };
    const prune = (parent: Parent): void => void (parent.children = parent.children.filter(keeps));
    prune(root);
  };
}

type Element = NonNullable<ExtraProps['node']>;

function textOf(node: Element['children'][number] | undefined): string {
  return node?.type === 'element'
    ? node.children.map(textOf).join('')
    : node?.type === 'text'
      ? node.value
      : '';
}

function PythonNotes({ exercise }: { exercise: Exercise }): ReactNode {
  const { course, lesson } = useLesson();
  const markdown = exercise.python?.notes;
  const notes = useMemo(() => markdown && { ...lesson, markdown, blocks: [] }, [lesson, markdown]);
  const isShown = useLanguageOf(exercise) === 'python';
  return (
    isShown &&
    notes && (
      <div role="note" aria-label="In Python" className="space-y-1 rounded-lg border bg-sunken px-3 py-2.5">
        <p className="eyebrow">In Python</p>
        <CourseMarkdown course={course} lesson={notes} />
      </div>
    )
  );
}

function Fence({ node, blocks }: { node?: Element; blocks: Block[] }): ReactNode {
  const [code] = node?.children ?? [];
  const classes = code?.type === 'element' ? String(code.properties.className ?? '') : '';
  const language = classes.replace('language-', '').toLowerCase();
  const text = textOf(node).replace(/\n$/, '');
  const block = language === LIVE ? blocks[Number(text)] : undefined;
  return (
    <>
      {block?.type === 'exercise' && <PythonNotes exercise={block} />}
      <div className="live">
        {block ? (
          <Guard what="This part of the lesson">
            <BlockView block={block} />
          </Guard>
        ) : language === 'mermaid' ? (
          <MermaidDiagram source={text} />
        ) : (
          <div className="rounded-md border bg-sunken p-3">
            <TextViewer text={text} language={languageOf(language)} />
          </div>
        )}
      </div>
    </>
  );
}

function scrollToAnchor(anchor: string): void {
  const targets = document.querySelectorAll('.lesson :is(h3, h4, h5, h6, [id])');
  const wanted = slugOf(anchor);
  [...targets]
    .find(({ id, textContent }) => slugOf(textContent) === wanted || id === `user-content-${anchor}`)
    ?.scrollIntoView();
}

interface LinkProps {
  href: string;
  course: Course;
  /** The file that the link is in. */
  file: string;
  children: ReactNode;
}

/** Leads to the web, to a screen of the lab, to another lesson or to a heading. Anything else is plain text. */
function Link({ href, course, file, children }: LinkProps): ReactNode {
  if (webUrl(href))
    return (
      <a href={href} title={href} target="_blank" rel="noreferrer" className="link">
        {children}
      </a>
    );
  if (/^#[^/]/.test(href))
    return (
      <button type="button" className="link" onClick={() => scrollToAnchor(href.slice(1))}>
        {children}
      </button>
    );
  const pathOf = (path: string, from = ''): string | undefined =>
    URL.parse(path, `https://course.invalid/${from}`)?.pathname.toLowerCase();
  const lesson = course.lessons.find((other) => href !== '' && pathOf(other.file) === pathOf(href, file));
  const target = href.startsWith('#/') ? href : lesson && lessonHref(course, lesson);
  return target ? <ScreenLink href={target}>{children}</ScreenLink> : <span>{children}</span>;
}

function componentsFor(course: Course, lesson: Lesson | undefined): Components {
  return {
    // The page has the first two levels of heading.
    h1: 'h3',
    h2: 'h3',
    h3: 'h4',
    h4: 'h5',
    h5: 'h6',
    img: INERT_COMPONENTS.img,
    input: ({ checked }) => (checked ? '☑' : '☐'),
    pre: ({ node }) => <Fence node={node} blocks={lesson?.blocks ?? []} />,
    a: ({ href = '', children }) => (
      <Link href={href} course={course} file={lesson?.file ?? ''}>
        {children}
      </Link>
    ),
    table: ({ children }) => (
      <div role="group" aria-label="Table" tabIndex={0} className="overflow-x-auto">
        <table className="w-full">{children}</table>
      </div>
    ),
  };
}

/** A lesson, or with none the course's introduction. Drawing it again would restart its live blocks. */
export const CourseMarkdown = memo(({ course, lesson }: { course: Course; lesson?: Lesson }): ReactNode => (
  <div className="lesson">
    <Markdown
      remarkPlugins={[remarkGfm, () => placeBlocks(lesson?.blocks ?? [])]}
      rehypePlugins={[rehypeRaw, [rehypeSanitize, SCHEMA]]}
      components={componentsFor(course, lesson)}
    >
      {lesson?.markdown ?? course.introduction}
    </Markdown>
  </div>
));
