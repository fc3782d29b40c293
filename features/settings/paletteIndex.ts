import { buildUrl } from '@contract/api/http';
import { type Language, LANGUAGES } from '@contract/text/language';
import { hasExtension, isLicensed } from '@contract/settings/publicSettings';
import type { IndexEntry } from '@kit/registry/manifest';
import type { Tools } from '@kit/ui/useTools';
import chinese from '@locales/cn/titles/settings.json';
import english from '@locales/en/titles/settings.json';
import { fieldsOf, type Panel } from './panels/panel';
import { FIELD_PARAMETER } from './revealField';
import { tabsFor } from './tabs';

/** A server describes one category in one language at a time, so asking it would take some forty requests. */
const LABELS: Record<Language, Record<string, string | undefined>> = { en: english, cn: chinese };

/** Every tab, dialog and single setting. */
export default function settingsIndex({ viewer, language, t }: Tools): Promise<IndexEntry[]> {
  const entriesOf = (panel: Panel, activeTab: string, hint: string): IndexEntry[] =>
    panel.groups.flatMap((group) =>
      fieldsOf({ ...panel, groups: [group] }).flatMap(
        ({ field, title, opens, extension, isLicensed: needsLicence }) => {
          if (needsLicence && !isLicensed(viewer.settings)) return [];
          if (extension && !hasExtension(viewer.settings, extension)) return [];
          const name = field.replace(/^.*\./, '');
          const label = LABELS[language][name] ?? (title ? t(title) : name);
          const place = group.title && !group.title.startsWith('group.') ? `${hint} › ${t(group.title)}` : hint;
          const entry = {
            id: `${panel.category}.${field}`,
            title: label,
            // "Minimum length" alone would not be found by "password".
            aliases: () => [...LANGUAGES.flatMap((each) => LABELS[each][name] ?? []), `${place} ${label}`, field],
            hint: place,
            path: buildUrl('/settings', { activeTab, [FIELD_PARAMETER]: field }),
          };
          return [entry, ...(opens ? entriesOf(opens, activeTab, `${hint} › ${label}`) : [])];
        },
      ),
    );
  return Promise.resolve(
    tabsFor(viewer).flatMap(({ key, title, panel }) => [
      { id: key, title: t(title), hint: t('navigation:settings'), path: buildUrl('/settings', { activeTab: key }) },
      ...(panel ? entriesOf(panel, key, t(title)) : []),
    ]),
  );
}
