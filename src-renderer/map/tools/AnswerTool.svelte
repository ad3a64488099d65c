<script lang="ts">
  import type { HelpRequest, Point } from '../../../src-main/api/records.ts';
  import { isPhone } from '../../client/device.ts';
  import { answer, whoWaits } from '../../help/answers.ts';
  import Problem from '../../shared/Problem.svelte';
  import Marker from '../Marker.svelte';
  import { Finishing } from './finishing.ts';
  import Pointing from './Pointing.svelte';

  const { request }: { request: HelpRequest } = $props();
  const answering = new Finishing();
  /** A finger is blunt, so its spot is shown before it is sent. */
  let tapped = $state.raw<Point>();

  const send = (point: Point) => answering.run(() => answer(request.id, { point }));
</script>

<Pointing
  prompt="{isPhone ? 'Tap' : 'Click'} where {whoWaits(request)} should go"
  onpick={(point) => (isPhone ? (tapped = point) : send(point))}
/>
{#if tapped}
  <Marker at={tapped} layer="prompt"><span class="tapped"></span></Marker>
  <button class="button attention" onclick={() => tapped && send(tapped)}>Send this spot</button>
{/if}
<Problem message={answering.error} />

<style>
  .tapped {
    width: 20px;
    height: 20px;
    border: 2px solid var(--on-amber);
    border-radius: 50%;
    background: var(--amber-fill);
  }
  button {
    box-shadow: var(--shadow);
  }
</style>
