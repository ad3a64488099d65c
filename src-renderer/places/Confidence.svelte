<script lang="ts">
  import type { Place } from '../../src-main/api/records.ts';
  import { percentage } from '../shared/format.ts';

  const { place }: { place: Place } = $props();
</script>

<span class={['confidence', { doubted: place.doubt }]} title="The chance that it is still right">
  <span class="track"><span style:width="{place.confidence * 100}%"></span></span>
  {percentage(place.confidence)} likely right
</span>

<style>
  .confidence {
    --ink: var(--green);
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 6px;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .doubted {
    --ink: var(--amber-fill);
  }
  .track {
    display: flex;
    width: 36px;
    height: 5px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--line-strong);
  }
  .track span {
    background: var(--ink);
  }
</style>
