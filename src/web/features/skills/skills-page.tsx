import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/web/ui/button';
import { Loading } from '@/web/ui/empty-state';
import { catchLostFocus } from '@/web/ui/focus';
import { Alert } from '@/web/ui/note';
import { SkillList } from '@/web/workbench/skills/skill-list';
import { useSkill } from '@/web/workbench/skills/use-skill';
import type { PageProps } from '@/web/workbench/view';
import { SkillView } from './skill-view';

function OneSkill({ uri }: { uri: string }): ReactNode {
  const { skill, problem, turn } = useSkill(uri);
  if (skill) return <SkillView key={turn} skill={skill} />;
  return problem ? <Alert text={problem} /> : <Loading />;
}

export default function SkillsPage({ view: { skill }, onView }: PageProps): ReactNode {
  const open = (uri?: string): void => onView({ page: 'skills', skill: uri });
  return (
    <section
      key={skill}
      ref={catchLostFocus}
      aria-label="Skills"
      tabIndex={0}
      className="min-h-0 flex-1 overflow-y-auto p-4 sm:p-6"
    >
      <div className="max-w-3xl space-y-3">
        {skill === undefined ? (
          <>
            <h2 className="text-xl font-semibold">Skills</h2>
            <p className="text-muted">
              A skill is a folder of instructions that a host gives to the model when a task needs them. Open
              one to read its files and verify them. Chat can load it.
            </p>
            <SkillList onPick={open} />
          </>
        ) : (
          <>
            <Button small tone="quiet" icon={ArrowLeft} className="-ml-2" onClick={() => open()}>
              All skills
            </Button>
            <OneSkill uri={skill} />
          </>
        )}
      </div>
    </section>
  );
}
