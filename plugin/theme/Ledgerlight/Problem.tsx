import type { ReactNode } from 'react';

export interface Props {
  message: string;
  /** What a built site shows. Only an archived page gets that far: any other fails the build. */
  fallback?: string;
}

export default function Problem({ message, fallback }: Props): ReactNode {
  return (
    <ledgerlight-problem data-message={encodeURIComponent(message)}>
      {process.env.NODE_ENV === 'production' ? (
        fallback
      ) : (
        <span className="ledgerlight-notice" role="alert" data-state="dark">
          {message}
        </span>
      )}
    </ledgerlight-problem>
  );
}
