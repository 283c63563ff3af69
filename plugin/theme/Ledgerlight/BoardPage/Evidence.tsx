import Translate from '@docusaurus/Translate';
import useDocusaurusContext from '@docusaurus/useDocusaurusContext';
import useIsBrowser from '@docusaurus/useIsBrowser';
import Projects from '@theme/Ledgerlight/Projects';
import type { ProjectSummary, PublishedSite } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

/** Each project's evidence, with its age. */
export default function Evidence({ site }: { site: PublishedSite }): ReactNode {
  const { i18n } = useDocusaurusContext();
  const isBrowser = useIsBrowser();
  const all = site.ledgers.flatMap(({ projects }) => projects);
  const projects = [...new Map(all.map((project) => [JSON.stringify(project), project])).values()];
  if (projects.length === 0) return null;

  const language = i18n.localeConfigs[i18n.currentLocale]?.htmlLang;
  // An age written at build time would be wrong by the time anyone read it.
  const ageOf = ({ run }: ProjectSummary): ReactNode =>
    isBrowser && run?.startedAt && <span>{formatAge(run.startedAt, language)}</span>;

  return (
    <section>
      <h2>
        <Translate id="ledgerlight.loss.evidence">Evidence</Translate>
      </h2>
      <div className="ledgerlight-card">
        <Projects projects={projects} factsOf={ageOf} />
      </div>
    </section>
  );
}

function formatAge(time: string, language: string | undefined): string {
  const format = new Intl.RelativeTimeFormat(language, { numeric: 'auto' });
  const minutes = (Date.parse(time) - Date.now()) / 60_000;
  if (minutes > -1) return format.format(0, 'second');
  if (minutes > -90) return format.format(Math.round(minutes), 'minute');
  const hours = minutes / 60;
  return hours > -48
    ? format.format(Math.round(hours), 'hour')
    : format.format(Math.round(hours / 24), 'day');
}
