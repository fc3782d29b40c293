import type { ReactNode } from 'react';
import type { Row } from '@contract/api/json';
import { LOCALES } from '@contract/text/language';
import { type Translate, useLanguage, useText } from '@kit/text/useText';
import { CodeValue, DateValue } from '@kit/values/basicFormatters';
import { Facts } from '@kit/values/Facts';
import type { ShownField } from '@kit/values/formatter';
import type { Seal } from '@spreadsheets/evidence/head';
import { type Scope, ALL_PARTS } from '@spreadsheets/evidence/scope';

const FACTS: ShownField[] = [
  { field: 'organisation.name', title: 'shell.organisation' },
  { field: 'scope', title: 'review:evidence.scope' },
  { field: 'time', title: 'review:time', cell: DateValue },
  { field: 'zone', title: 'review:evidence.zone' },
  { field: 'form', title: 'review:evidence.form' },
  { field: 'rowCount', title: 'review:evidence.rows' },
  { field: 'checksum', title: 'review:evidence.checksum', cell: CodeValue },
];

export function scopeText(scope: Scope, t: Translate): string {
  const parts = ALL_PARTS.flatMap((part) =>
    scope[part] ? t('pair', { name: t(`review:${part}`), value: scope[part].name }) : [],
  );
  return parts.join(' · ') || t('review:evidence.whole');
}

export function SealFacts({ seal }: { seal: Seal }): ReactNode {
  const t = useText();
  const row = {
    ...seal,
    scope: scopeText(seal.scope, t),
    form: t(`review:evidence.form.${seal.form}`),
    rowCount: seal.rowCount.toLocaleString(LOCALES[useLanguage()]),
  };
  return <Facts<Row> resource="organisations" row={row} facts={FACTS} fields={undefined} />;
}
