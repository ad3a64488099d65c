<script lang="ts">
  import type { Robot } from '../../src-main/api/records.ts';
  import { BatteryCharging, BatteryFull, BatteryLow, BatteryMedium } from '../shared/icons.ts';

  const { percent, charging, isLow }: NonNullable<Robot['battery']> = $props();
  const Icon = $derived.by(() => {
    if (charging) return BatteryCharging;
    if (isLow) return BatteryLow;
    return percent < 70 ? BatteryMedium : BatteryFull;
  });
  const label = $derived(
    ['Battery', isLow && 'low', charging && 'charging'].filter(Boolean).join(', '),
  );
</script>

<span class={['note', { low: isLow }]} title={label}>
  <Icon role="img" aria-label={label} />{Math.floor(percent)}%
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 3px;
  }
  .low {
    color: var(--amber);
    font-weight: 600;
  }
</style>
