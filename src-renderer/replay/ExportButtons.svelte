<script lang="ts">
  import type { ExportFormat } from '../../src-main/api/replay-methods.ts';
  import { live } from '../client/live.svelte.ts';
  import type { Exporting } from './exporting.svelte.ts';
  import { Film, Recording } from './icons.ts';

  const { exporting, taskId, speed }: { exporting: Exporting; taskId: string; speed: number } =
    $props();

  const start = (format: ExportFormat) => (event: MouseEvent) => {
    if (event.detail < 2) exporting.start(taskId, format, speed);
  };
</script>

<button
  class="button small"
  title="A video, at the speed that the replay is set to"
  disabled={live.offline}
  onclick={start('mp4')}
>
  <Film />Export MP4{speed === 1 ? '' : ` at ${speed}×`}
</button>
<button
  class="button small"
  title="For Foxglove and Lichtblick"
  disabled={live.offline}
  onclick={start('mcap')}
>
  <Recording />Export MCAP
</button>
