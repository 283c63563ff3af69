import Translate from '@docusaurus/Translate';
import Run from '@theme/Ledgerlight/Run';
import type { ProjectSummary } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

export interface Props {
  projects: ProjectSummary[];
  /** More facts for one project's last line. */
  factsOf?: (project: ProjectSummary) => ReactNode;
}

/** The evidence behind each project. */
export default function Projects({ projects, factsOf }: Props): ReactNode {
  if (projects.length === 0) return null;
  return (
    <ul className="ledgerlight-rows">
      {projects.map((project, index) => {
        const { name, problem, passed, failed, skipped, formats, reports, run } = project;
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: two repos may use one project name
          <li key={index}>
            <b dir="auto">{name}</b>
            {problem ? (
              <p>
                <span className="ledgerlight-tag" data-state="dark">
                  NO-REPORT
                </span>{' '}
                {problem.detail}
              </p>
            ) : (
              <div>
                {passed + failed + skipped > 0 && (
                  <p>
                    <Translate id="ledgerlight.project.cases" values={{ passed, failed, skipped }}>
                      {'{passed} passed, {failed} failed, {skipped} skipped'}
                    </Translate>
                  </p>
                )}
                <p className="ledgerlight-facts">
                  <span>{`${reports > 1 ? `${reports} × ` : ''}${formats.join(', ')}`}</span>
                  <Run run={run} />
                  {factsOf?.(project)}
                </p>
              </div>
            )}
          </li>
        );
      })}
    </ul>
  );
}
