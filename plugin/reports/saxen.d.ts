/** The part of saxen that we use. It publishes no types. */
declare module 'saxen' {
  type Problem = (error: Error, context: () => { line: number }) => void;

  interface Events {
    openTag: (name: string, attributes: () => Record<string, string>) => void;
    closeTag: (name: string) => void;
    text: (text: string) => void;
    cdata: (text: string) => void;
    comment: (text: string) => void;
    attention: (declaration: string) => void;
    error: Problem;
    warn: Problem;
  }

  export class Parser {
    on<Name extends keyof Events>(event: Name, listener: Events[Name]): this;
    write(xml: string): this;
    end(): void;
  }
}
