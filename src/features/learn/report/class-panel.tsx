import { FileUser } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Course } from '@/course/course';
import { Button } from '@/ui/button';
import { onDemand } from '@/ui/on-demand';

const ReportDialog = onDemand('The report', () => import('./report-dialog'), null);

export function ClassPanel({ courses }: { courses: Course[] }): ReactNode {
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
      {isOpen && <ReportDialog courses={courses} onClose={() => setOpen(false)} />}
    </section>
  );
}
