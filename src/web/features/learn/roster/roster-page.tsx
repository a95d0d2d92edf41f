import { Users } from 'lucide-react';
import { type DragEvent, type ReactNode, useEffect, useState } from 'react';
import { plural } from '@/core/util/format';
import { EmptyState, Loading } from '@/web/ui/empty-state';
import { FileField } from '@/web/ui/file-field';
import { Labelled } from '@/web/ui/labelled';
import { useAllCourses } from '../library';
import { stopChecking } from './check-again';
import { RosterActions } from './roster-actions';
import { addReports, loadReports, useReports } from './stored-reports';
import { PageTitle } from '../page-title';
import { useRoster, Outcomes, Results, CoursePicker } from './roster-view';

/** A single file may be a workspace. The page's own drop handler reads that, and hands any other to the field here. */
function onDrop(event: DragEvent): void {
  if (event.dataTransfer.files.length < 2) return;
  event.preventDefault();
  void addReports([...event.dataTransfer.files]);
}

export default function RosterPage(): ReactNode {
  const [only, setOnly] = useState<string>();
  const { reports, unread, outcome } = useReports();
  const roster = useRoster(reports, useAllCourses(), only, unread);
  useEffect(() => {
    void loadReports();
    return stopChecking;
  }, []);
  const hasRows = roster !== undefined && roster.rows.length > 0;

  return (
    <div
      data-drop-area
      onDrop={onDrop}
      className="relative min-h-0 flex-1 space-y-4 overflow-y-auto px-4 py-5"
    >
      <header className="flex flex-wrap items-baseline gap-x-3">
        <PageTitle>Roster</PageTitle>
        <span className="mr-auto text-muted">{hasRows && plural(roster.rows.length, 'learner')}</span>
        <a href="#/learn" className="link">
          All courses
        </a>
      </header>
      <div className="flex flex-wrap items-end gap-x-4 gap-y-3">
        <Labelled label="Add reports">
          {(control) => (
            <FileField
              {...control}
              multiple
              data-imports="report"
              onPick={(_, all) => void addReports(all)}
            />
          )}
        </Labelled>
        {hasRows && <CoursePicker roster={roster} only={only} setOnly={setOnly} />}
        <div className="lg:ml-auto">{hasRows && <RosterActions roster={roster} />}</div>
      </div>
      <Outcomes ofFiles={outcome} />
      {!roster && <Loading />}
      {hasRows && <Results roster={roster} />}
      {roster && !hasRows && (
        <div className="rounded-lg border border-dashed border-line-strong py-12">
          <EmptyState icon={Users} title="Drop your learners’ reports here">
            <p>
              Any number of files, or a zip of them. Each learner saves one in Learn, with “Progress report”.
            </p>
            <p>They stay in this browser.</p>
          </EmptyState>
        </div>
      )}
    </div>
  );
}
