<script lang="ts">
  import type { Point } from '../../../src-main/api/records.ts';
  import { call } from '../../client/http.ts';
  import Problem from '../../shared/Problem.svelte';
  import { panel } from '../features/panel.svelte.ts';
  import Line from '../Line.svelte';
  import Marker from '../Marker.svelte';
  import { getViewport } from '../viewport.svelte.ts';
  import { Finishing } from './finishing.ts';
  import { Pointer } from './pointer.svelte.ts';
  import Pointing from './Pointing.svelte';

  const { floor }: { floor: string } = $props();
  const viewport = getViewport()();
  const pointer = new Pointer();
  const marking = new Finishing();

  let from = $state.raw<Point | null>(null);

  function addEdge(point: Point) {
    if (!from) from = point;
    else if (!viewport.coincide(from, point)) mark(from, point);
  }

  const mark = (from: Point, to: Point) =>
    void marking.run(async () => {
      const door = await call('doors.create', { floor, from, to });
      panel.choose('door', door.id);
    });
</script>

{#if from}
  <Line kind="draft" points={[from, pointer.at ?? from]} />
  <Marker at={from} layer="prompt"><span class="handle"></span></Marker>
{/if}
<Pointing
  prompt={from ? 'Click the door’s other edge' : 'Click one edge of the door'}
  {pointer}
  onpick={addEdge}
  onbackspace={() => (from = null)}
/>
<Problem message={marking.error} />
