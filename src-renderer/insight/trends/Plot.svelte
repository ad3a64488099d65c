<!-- One measure by day. To the keyboard and to a screen reader it is a slider over the days. -->
<script lang="ts">
  import type { Trends } from '../../../src-main/api/insight-methods.ts';
  import { longDate, shortDate, weekday } from '../dates.ts';
  import { inWords, type Group, type Measure } from './measures.ts';

  const MARGIN = { left: 44, right: 4, top: 8, bottom: 18 };
  const WIDEST_BAR = 22;
  /** Points that are further apart than this many pixels each get a dot. */
  const DOTTED_FROM = 7;
  /** Beyond this many days, the axis gives the year too. */
  const MONTHS = 180;

  interface Props {
    measure: Measure;
    groups: Group[];
    days: Trends['days'];
    /** The index of the day that is picked out, on this plot and the others. */
    cursor: number | null;
  }
  let { measure, groups, days, cursor = $bindable() }: Props = $props();
  let width = $state(0);
  let height = $state(0);

  const last = $derived(days.length - 1);
  const series = $derived(groups.map((group) => days.map((day) => measure.of(day, group))));
  /** Bars stand on those of the groups before them. */
  const baseOf = (rank: number, index: number): number =>
    series.slice(0, rank).reduce((sum, values) => sum + (values[index] ?? 0), 0);
  const peaks = $derived(
    measure.shape === 'bars' ? days.map((_, index) => baseOf(groups.length, index)) : series.flat(),
  );
  const step = $derived(measure.unit.step(Math.max(...peaks.map((peak) => peak ?? 0)) / 2));
  const isBlank = $derived(series.flat().every((value) => value === null));

  const band = $derived((width - MARGIN.left - MARGIN.right) / days.length);
  const bar = $derived(Math.min(WIDEST_BAR, band > 3 ? band * 0.7 : band));
  const x = (index: number): number => MARGIN.left + (index + 0.5) * band;
  const y = (value: number): number =>
    MARGIN.top + (height - MARGIN.top - MARGIN.bottom) * (1 - value / step / 2);

  type Values = (number | null)[];
  const has = (values: Values, index: number): boolean => typeof values[index] === 'number';
  const pathOf = (values: Values, piece: (value: number, index: number) => string): string =>
    values.map((value, index) => (value === null ? '' : piece(value, index))).join('');

  const lineOf = (values: Values): string =>
    pathOf(
      values,
      (value, index) => `${has(values, index - 1) ? 'L' : 'M'}${x(index)} ${y(value)}`,
    );

  /** A day between two gaps has no line to show it. */
  const dotsOf = (values: Values): string =>
    pathOf(values, (value, index) => {
      const isAlone = !has(values, index - 1) && !has(values, index + 1);
      return isAlone || band > DOTTED_FROM || index === cursor ? `M${x(index)} ${y(value)}h0` : '';
    });

  /** A count of 0 is a sliver, which tells it from a gap. */
  const barsOf = (values: Values, rank: number): string =>
    pathOf(values, (value, index) => {
      const foot = y(baseOf(rank, index));
      const tall = Math.max(1, y(0) - y(value));
      return `M${x(index) - bar / 2} ${foot}v${-tall}h${bar}v${tall}z`;
    });

  const crosses = $derived(
    days
      .map((day, index) =>
        measure.isCrossed?.(day) ? `M${x(index) - 2} ${y(0) - 2}l4 4m0 -4l-4 4` : '',
      )
      .join(''),
  );

  const dateOf = (index: number): string =>
    (last > MONTHS ? longDate : shortDate)(days[index]!.date);

  const spoken = $derived.by(() => {
    const day = days[cursor ?? last]!;
    const values = groups.map(
      (group) => `${groups.length > 1 ? `${group.name} ` : ''}${inWords(measure, day, group)}`,
    );
    const parts = [...values, groups.length === 1 && measure.note(day)].filter(Boolean);
    return `${weekday(day.date)} ${longDate(day.date)}: ${parts.join(', ')}`;
  });

  const pick = (index: number) => (cursor = Math.max(0, Math.min(last, index)));

  function point({ clientX, currentTarget }: PointerEvent & { currentTarget: HTMLElement }) {
    pick(Math.floor((clientX - currentTarget.getBoundingClientRect().left - MARGIN.left) / band));
  }

  function onkeydown(event: KeyboardEvent) {
    const moves: Record<string, number> = {
      ...{ ArrowLeft: -1, ArrowDown: -1, PageDown: -7, Home: -Infinity },
      ...{ ArrowRight: 1, ArrowUp: 1, PageUp: 7, End: Infinity },
    };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    pick((cursor ?? last) + move);
  }
</script>

<div
  role="slider"
  tabindex="0"
  aria-label="{measure.name}, by day"
  aria-valuemin={1}
  aria-valuemax={days.length}
  aria-valuenow={(cursor ?? last) + 1}
  aria-valuetext={spoken}
  bind:clientWidth={width}
  bind:clientHeight={height}
  onpointerdown={point}
  onpointermove={point}
  onpointerleave={({ pointerType }) => pointerType === 'mouse' && (cursor = null)}
  onfocus={() => (cursor ??= last)}
  {onkeydown}
>
  {#if width > 0}
    <svg {width} {height} aria-hidden="true">
      {#if cursor !== null}
        <path
          class="cursor"
          stroke-width={Math.max(1, Math.min(band, 2 * WIDEST_BAR))}
          d="M{x(cursor)} {MARGIN.top}V{y(0)}"
        />
      {/if}
      {#each [0, 1, 2] as line (line)}
        <path class="rule" d="M{MARGIN.left} {y(line * step)}H{width - MARGIN.right}" />
        {#if !isBlank}
          <text x={MARGIN.left - 6} y={y(line * step)} dy="0.32em" text-anchor="end">
            {line === 0 ? 0 : measure.unit.tick(line * step)}
          </text>
        {/if}
      {/each}
      {#if last > 0}
        <text x={MARGIN.left} y={height - 3}>{dateOf(0)}</text>
        <text x={width - MARGIN.right} y={height - 3} text-anchor="end">{dateOf(last)}</text>
      {:else}
        <text x={x(0)} y={height - 3} text-anchor="middle">{dateOf(0)}</text>
      {/if}
      {#each series as values, rank (groups[rank]!.key)}
        <g class={[measure.hue, groups[rank]!.key, { dense: band < 2, sparse: band > WIDEST_BAR }]}>
          {#if measure.shape === 'bars'}
            <path class="bars" d={barsOf(values, rank)} />
          {:else}
            <path class="line" d={lineOf(values)} />
            <path class="dots" d={dotsOf(values)} />
          {/if}
        </g>
      {/each}
      <path class="crosses" d={crosses} />
    </svg>
  {/if}
</div>

<style>
  div {
    position: relative;
    flex: 1;
    min-height: 84px;
    border-radius: 4px;
    cursor: crosshair;
    touch-action: pan-y;
  }
  svg {
    position: absolute;
    overflow: visible;
    fill: none;
  }
  text {
    fill: var(--muted);
    font-size: 10px;
    font-variant-numeric: tabular-nums;
  }
  .rule {
    stroke: var(--line);
    shape-rendering: crispEdges;
  }
  .crosses {
    stroke: var(--muted);
  }
  .cursor {
    stroke: color-mix(in srgb, var(--text) 14%, transparent);
  }
  .blue,
  g.firstVisits {
    color: var(--blue);
  }
  .green,
  g.revisits {
    color: var(--green);
  }
  .amber {
    color: light-dark(#b97400, var(--amber));
  }
  .bars {
    fill: currentcolor;
  }
  .line,
  .dots {
    stroke: currentcolor;
    stroke-width: 1.5;
    stroke-linejoin: round;
  }
  .dense .line {
    stroke-width: 1;
  }
  .dots {
    stroke-width: 4.5;
    stroke-linecap: round;
  }
  .sparse .dots {
    stroke-width: 7;
  }
  .dense .dots {
    stroke-width: 2.5;
  }
  /* First visits differ by more than hue. */
  .firstVisits .dots {
    stroke-linecap: square;
  }
  .firstVisits:not(.dense) .line {
    stroke-dasharray: 3 2;
  }
  .firstVisits .bars {
    opacity: 0.55;
  }
</style>
