import type { JSX, TargetedFocusEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Arrow, type Layout, layOutDiagram } from './layout';
import { Badges, breakable } from './widgets';
import { SIGNS, type Sign } from './words';

export interface Box {
  readonly id: string;
  /** What it is, which gives it its shape and colour. */
  readonly kind: string;
  /** The small line above its label. */
  readonly caption: string;
  readonly label: string;
  readonly signs: readonly Sign[];
  /** Its signs are those of its several members, one for each that has it. */
  readonly isCounted?: boolean;
  /** It stands for several. */
  readonly isStack?: boolean;
  readonly href?: string;
}

interface DiagramProps {
  readonly title: string;
  readonly boxes: readonly Box[];
  readonly arrows: readonly Arrow[];
  /** The id of the box to point out. */
  readonly chosen?: string;
}

/** A taller diagram scrolls within its frame, so that what is beside and below it stays in reach. */
const TALL = 1200;
/** One that would have to shrink further to fit is shown at the other scale, and scrolls. */
const [LEAST_SCALE, SCROLLED_SCALE] = [0.62, 0.8];

/** A browser leaves a box that the keyboard reaches where it is, if any part of it shows. */
function reveal({ currentTarget: box }: TargetedFocusEvent<HTMLElement>): void {
  if (box.matches(':focus-visible')) box.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

function BoxView({ box, layout, isChosen }: { box: Box; layout?: Layout; isChosen: boolean }): JSX.Element {
  const corner = layout?.corners.get(box.id);
  const isAlarming = box.signs.some((sign) => SIGNS[sign][1] === 'bad');
  const looks = [
    'box',
    box.kind,
    box.isStack && 'stack',
    isAlarming && 'alarming',
    !box.isCounted && box.signs.includes('removed') && 'gone',
  ];
  return (
    <a
      class={looks.filter(Boolean).join(' ')}
      href={box.href}
      title={box.label}
      onFocus={reveal}
      aria-current={isChosen || undefined}
      style={corner && { left: `${corner.x}px`, top: `${corner.y}px` }}
    >
      <small>{breakable(box.caption)}</small>
      <span class="label">{breakable(box.label)}</span>
      {box.signs.length > 0 && <Badges signs={box.signs} isCounted={box.isCounted} />}
    </a>
  );
}

function Lines({ arrows, layout }: { arrows: readonly Arrow[]; layout: Layout }): JSX.Element {
  return (
    <svg width={layout.width} height={layout.height} aria-hidden="true">
      <marker id="tip" viewBox="0 0 8 8" refX="7.5" refY="4" markerWidth="6" markerHeight="6" orient="auto">
        <path d="M0,0 L8,4 L0,8 z" />
      </marker>
      {layout.lines.map(({ path }, index) => (
        <path key={index} class={`arrow ${arrows[index].look ?? ''}`} d={path} marker-end="url(#tip)" />
      ))}
      {layout.lines.map(({ x, y }, index) =>
        arrows[index].label ? (
          <text key={index} class={arrows[index].look} x={x} y={y}>
            {arrows[index].label}
          </text>
        ) : null,
      )}
    </svg>
  );
}

/** The browser sizes the boxes first, whatever the font, and they are then laid out. */
function Drawing({ title, boxes, arrows, chosen }: DiagramProps): JSX.Element {
  const frame = useRef<HTMLElement>(null);
  const [layout, setLayout] = useState<Layout>();
  const [scale, setScale] = useState(1);
  const fittingScale = ({ width }: Layout): number => Math.min(1, (frame.current?.clientWidth ?? width) / width);

  useLayoutEffect(() => {
    const elements = frame.current?.querySelectorAll<HTMLElement>('.box') ?? [];
    const sizeOf = ({ offsetWidth: width, offsetHeight: height }: HTMLElement) => ({ width, height });
    const sizes = new Map(boxes.map(({ id }, index) => [id, sizeOf(elements[index])]));
    const made = layOutDiagram(sizes, arrows, frame.current?.clientWidth ?? 0);
    setLayout(made);
    setScale(fittingScale(made) < LEAST_SCALE ? SCROLLED_SCALE : fittingScale(made));
  }, []);
  useLayoutEffect(() => {
    const [view, corner] = [frame.current, layout?.corners.get(chosen ?? boxes[0].id)];
    view?.scrollTo(
      ((corner?.x ?? 0) + 80) * scale - view.clientWidth / 2,
      (corner?.y ?? 0) * scale - view.clientHeight / 2,
    );
  }, [layout, scale]);

  const isTall = layout !== undefined && layout.height > TALL;
  return (
    <div class={`diagram card ${isTall ? 'tall' : ''}`}>
      <section ref={frame} class="frame" aria-label={title}>
        <div
          class="sheet"
          style={layout && { width: `${layout.width * scale}px`, height: `${layout.height * scale}px` }}
        >
          <div class="drawing" style={{ transform: `scale(${scale})` }}>
            {layout && <Lines arrows={arrows} layout={layout} />}
            {boxes.map((box) => (
              <BoxView key={box.id} box={box} layout={layout} isChosen={box.id === chosen} />
            ))}
          </div>
        </div>
      </section>
      {layout && (isTall || fittingScale(layout) < 1) && (
        <div class="buttons zoom">
          <button type="button" aria-label="Zoom out" onClick={() => setScale(Math.max(0.1, scale / 1.25))}>
            −
          </button>
          <button type="button" onClick={() => setScale(fittingScale(layout))}>
            Fit
          </button>
          <button type="button" aria-label="Zoom in" onClick={() => setScale(Math.min(2, scale * 1.25))}>
            +
          </button>
        </div>
      )}
    </div>
  );
}

/** Boxes and the arrows between them. There has to be a box. */
export function Diagram(props: DiagramProps): JSX.Element {
  // It is laid out afresh only if something that has a size has changed.
  const shape = JSON.stringify([props.arrows, props.boxes.map(({ href, ...box }) => box)]);
  return <Drawing key={shape} {...props} />;
}
