import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import { ACTIONS_COLUMN, CELL_PADDING, HEADER_HEIGHT, type Lane, ROW_HEIGHT, type SizedLane } from '../table/layout';
import { fitWidths, type Need } from './widths';

/** While the frame has this attribute, each cell is as wide as what it holds. */
export const MEASURING = 'data-measuring';

const NO_NEED: Need = { header: 0, cells: 0, whole: 0 };

type Needs = ReadonlyMap<string, Need>;

export interface Size {
  width: number;
  height: number;
}

let scrollbar: number | undefined;

function scrollbarWidth(): number {
  if (scrollbar === undefined) {
    const probe = document.body.appendChild(document.createElement('div'));
    Object.assign(probe.style, { position: 'absolute', overflowY: 'scroll' });
    scrollbar = probe.offsetWidth - probe.clientWidth;
    probe.remove();
  }
  return scrollbar;
}

/** A page that is out of sight has no size. It keeps its last one. */
export function useSize(frame: RefObject<HTMLElement | null>): Size | undefined {
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return undefined;
    const read = (): void => {
      const { width, height } = element.getBoundingClientRect();
      if (width === 0) return;
      const next = { width: Math.floor(width), height: Math.floor(height) };
      setSize((old) => (old?.width === next.width && old.height === next.height ? old : next));
    };
    read();
    const observer = new ResizeObserver(read);
    observer.observe(element);
    return () => observer.disconnect();
  }, [frame]);
  return size;
}

/** Up to the end of what marks itself as not to be cut, or else of a link, which is a name. */
function wholeWidth(cell: Element): number {
  const { left, width } = cell.getBoundingClientRect();
  const part = [...cell.querySelectorAll('[data-whole]')].at(-1) ?? cell.querySelector('a');
  if (part) return Math.ceil(part.getBoundingClientRect().right - left) + CELL_PADDING;
  return cell.matches('.names-row') ? Math.ceil(width) : 0;
}

/** Needs only grow, so that columns stay put from page to page unless something would be cut. */
function measure(frame: HTMLElement, known: Needs): Needs {
  const needs = new Map(known);
  let hasGrown = false;
  frame.toggleAttribute(MEASURING, true);
  for (const cell of frame.querySelectorAll('[col-id]')) {
    const id = cell.getAttribute('col-id') ?? '';
    const isHeader = cell.getAttribute('role') === 'columnheader';
    const isEmpty = !isHeader && id !== ACTIONS_COLUMN && /^–?$/.test(cell.textContent);
    if (isEmpty) continue;
    const width = Math.ceil(cell.getBoundingClientRect().width);
    const need = needs.get(id) ?? NO_NEED;
    const grown = {
      header: isHeader ? width : need.header,
      cells: isHeader ? need.cells : Math.max(need.cells, width),
      whole: isHeader ? need.whole : Math.max(need.whole, wholeWidth(cell)),
    };
    hasGrown ||= grown.header !== need.header || grown.cells > need.cells || grown.whole > need.whole;
    needs.set(id, grown);
  }
  frame.toggleAttribute(MEASURING, false);
  return hasGrown ? needs : known;
}

interface Measured {
  frame: RefObject<HTMLElement | null>;
  size: Size | undefined;
  lanes: readonly Lane[];
  rowCount: number;
  canUnfold: boolean;
}

/** Gives each column its width by what its cells hold, as the browser has drawn them. */
export function useWidths({ frame, size, lanes, rowCount, canUnfold }: Measured): SizedLane[] {
  const [needs, setNeeds] = useState<Needs>(new Map());
  const isSized = size !== undefined;
  const remeasure = useEffectEvent((): void => {
    if (frame.current?.isConnected) setNeeds(measure(frame.current, needs));
  });
  // The plain table's cells are there before its first paint.
  useLayoutEffect(() => {
    // eslint-disable-next-line react-hooks/set-state-in-effect -- the widths can only be read from the drawn cells
    if (isSized) remeasure();
  }, [isSized]);
  // The grid renders in its own time, and a cell may fetch what it shows.
  useEffect(() => {
    if (!isSized || !frame.current) return undefined;
    let request = 0;
    const observer = new MutationObserver(() => {
      cancelAnimationFrame(request);
      request = requestAnimationFrame(() => remeasure());
    });
    observer.observe(frame.current, { subtree: true, childList: true, characterData: true });
    return () => {
      observer.disconnect();
      cancelAnimationFrame(request);
    };
  }, [frame, isSized]);

  const claims = lanes.map(({ id, fixedWidth }) => {
    const need = needs.get(id) ?? NO_NEED;
    return { ...need, fixed: id === ACTIONS_COLUMN ? Math.max(64, need.header, need.cells) : fixedWidth };
  });
  const mayScroll = size && (canUnfold || HEADER_HEIGHT + rowCount * ROW_HEIGHT > size.height);
  const widths = fitWidths(claims, (size?.width ?? 0) - (mayScroll ? scrollbarWidth() : 0));
  return lanes.map((lane, index) => ({ ...lane, width: widths[index] ?? 0 }));
}
