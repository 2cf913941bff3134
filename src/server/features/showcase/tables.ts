import type { TopicsOf } from '../../kernel/tables';
import type { Bit, Editable, JsonText } from '../../platform/db/columns';

/** A column that ends in `En` holds the English of a seeded text, until someone changes that text. */
interface Samples extends Editable {
  uuid: string;
  title: string;
  titleEn: string | null;
  description: string | null;
  descriptionEn: string | null;
  author: string;
  authorEn: string | null;
  status: 'published' | 'draft' | 'deleted';
  imageNo: number;
  recommended: Bit;
  pageViews: number;
  percent: number;
  rate: number;
  percentage: number;
}

interface SampleWorkflows extends Editable {
  name: string;
  nameEn: string | null;
  graph: JsonText;
  graphEn: JsonText | null;
}

interface ShowcaseTables {
  samples: Samples;
  sampleWorkflows: SampleWorkflows;
}

declare module '../../platform/db/database' {
  interface Tables extends ShowcaseTables {}
}

export const showcaseTopics: TopicsOf<ShowcaseTables> = { samples: 'table', sampleWorkflows: 'workflow' };
