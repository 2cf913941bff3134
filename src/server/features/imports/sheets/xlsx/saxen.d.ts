/** The part of saxen that we use. It comes without types. */
declare module 'saxen' {
  type Decode = (text: string) => string;

  export class Parser {
    on(event: 'openTag', hook: (name: string, attributes: () => Record<string, string>, decode: Decode) => void): this;
    on(event: 'text', hook: (text: string, decode: Decode) => void): this;
    on(event: 'closeTag' | 'cdata', hook: (text: string) => void): this;
    /** Like `end`, it throws at XML that is not well formed. */
    write(xml: string): this;
    end(): void;
  }
}
