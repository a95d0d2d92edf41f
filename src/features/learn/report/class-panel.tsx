import { FileUser } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Button } from '@/ui/button';
import { Loading } from '@/ui/empty-state';
import { onDemand } from '@/ui/on-demand';
import { useAllCourses } from '../library';

const ReportDialog = onDemand('The report', () => import('./report-dialog'), null);

function OwnReport({ onClose }: { onClose: () => void }): ReactNode {
  const shelved = useAllCourses();
  const courses = useMemo(() => shelved?.map(({ course }) => course), [shelved]);
  return courses ? (
    <ReportDialog courses={courses} onClose={onClose} />
  ) : (
    <Loading>Reading the courses…</Loading>
  );
}

export function ClassPanel(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <section aria-label="In a class" className="space-y-2">
      <h3 className="font-semibold">In a class</h3>
      <p className="text-[13px] text-muted">
        Save your work as a file to hand in. Teachers open such files in the{' '}
        <a href="#/learn?page=roster" className="link">
          roster
        </a>
        .
      </p>
      <Button inPalette icon={FileUser} onClick={() => setOpen(true)}>
        Progress report
      </Button>
      {isOpen && <OwnReport onClose={() => setOpen(false)} />}
    </section>
  );
}
