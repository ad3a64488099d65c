<script lang="ts">
  import { ChevronDown } from '../shared/icons.ts';
  import type { Hand } from './hand.svelte.ts';

  /** A push this slight, along either axis, is a wobble. */
  const DEAD_ZONE = 0.2;
  /** How far the knob travels, as a share of the pad's width. */
  const REACH = 0.32;

  type PadEvent = PointerEvent & { currentTarget: HTMLElement };

  const { hand, disabled }: { hand: Hand; disabled: boolean } = $props();
  const { forward, turn } = $derived(hand.motion);
  const travel = $derived((100 * REACH) / Math.max(1, Math.hypot(forward, turn)));

  function share(push: number): number {
    const beyond = (Math.min(1, Math.abs(push)) - DEAD_ZONE) / (1 - DEAD_ZONE);
    return beyond > 0 ? Math.sign(push) * beyond : 0;
  }

  function push({ currentTarget, pointerId, clientX, clientY }: PadEvent) {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const along = (offset: number) => share((0.5 - offset / width) / REACH);
    const motion = { forward: along(clientY - top), turn: along(clientX - left) };
    hand.stick = { pointerId, motion };
  }

  function grasp(event: PadEvent) {
    if (disabled || event.button !== 0 || hand.stick) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    push(event);
  }

  const holds = ({ pointerId }: PointerEvent) => hand.stick?.pointerId === pointerId;

  function drag(event: PadEvent) {
    if (holds(event)) push(event);
  }

  function drop(event: PointerEvent) {
    if (holds(event)) hand.stick = null;
  }

  /** A long touch would open a menu. */
  function keepTouch(event: MouseEvent) {
    event.preventDefault();
    event.stopPropagation();
  }
</script>

<div
  class="pad"
  role="group"
  aria-label="Stick"
  aria-disabled={disabled}
  onpointerdown={grasp}
  onpointermove={drag}
  onpointerup={drop}
  onpointercancel={drop}
  onlostpointercapture={drop}
  oncontextmenu={keepTouch}
>
  {#each [0, 90, 180, 270] as degrees (degrees)}
    <span class="arrow" style:rotate="{degrees}deg"><ChevronDown /></span>
  {/each}
  <span class="knob" style:left="{50 - turn * travel}%" style:top="{50 - forward * travel}%"></span>
</div>

<style>
  .pad {
    position: relative;
    flex: none;
    width: 120px;
    height: 120px;
    border: 1px solid var(--line-strong);
    border-radius: 50%;
    background: var(--sunken);
    color: var(--muted);
    cursor: grab;
    touch-action: none;
    user-select: none;
  }
  .pad > * {
    position: absolute;
    pointer-events: none;
  }
  .arrow {
    inset: 6px;
    display: grid;
    place-items: end center;
  }
  .knob {
    width: 42px;
    height: 42px;
    border-radius: 50%;
    background: var(--blue-fill);
    box-shadow: var(--shadow);
    translate: -50% -50%;
  }
  [aria-disabled='true'] {
    opacity: 0.5;
    cursor: not-allowed;
  }
  [aria-disabled='true'] .knob {
    background: var(--line-strong);
  }
</style>
