import { type Link, type Message, paragraph } from "./message";

interface PlainMessage {
  title: string;
  paragraphs: string[];
  button?: Link;
  /** Small print, after the button. */
  note?: string;
}

/** A few sentences and a button, such as an invitation. */
export function plainMessage({ title, paragraphs, button, note }: PlainMessage): Message {
  return { tone: "plain", title, parts: paragraphs.map((text) => paragraph(text)), link: button, note };
}
