import Translate from '@docusaurus/Translate';
import Commit from '@theme/Ledgerlight/Commit';
import Time from '@theme/Ledgerlight/Time';
import type { Run as RunFacts } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

/** When evidence was made, for which commit, and by which workflow run. */
export default function Run({ run }: { run: RunFacts | undefined }): ReactNode {
  const { startedAt, commit, provenance } = run ?? {};
  return (
    <>
      {startedAt && (
        <span>
          <Translate id="ledgerlight.run.time" values={{ time: <Time at={startedAt} /> }}>
            {'ran {time}'}
          </Translate>
        </span>
      )}
      <Commit hash={commit} />
      {provenance && (
        <span>
          <a href={provenance.runUrl}>
            <Translate
              id="ledgerlight.run.link"
              values={{ workflow: provenance.workflow, id: provenance.runId }}
            >
              {'{workflow} run {id}'}
            </Translate>
          </a>
        </span>
      )}
    </>
  );
}
