<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>Optimal Transport</category>
  <title>Transport map</title>
  <description>Finds how uptake must move to turn one scan into another. Show the transform as arrows or a grid in the Transforms module. For research only.</description>
  <version>0.1.0</version>
  <license>Apache-2.0</license>
  <contributor>The LinearOptimalTransport developers</contributor>
  <parameters>
    <label>Scans</label>
    <description>The two scans, and where the result goes.</description>
    <image fileExtensions=".nrrd">
      <name>baseline</name>
      <longflag>baseline</longflag>
      <description>The scan whose uptake moves, such as a baseline.</description>
      <label>From</label>
      <channel>input</channel>
    </image>
    <image fileExtensions=".nrrd">
      <name>followUp</name>
      <longflag>followUp</longflag>
      <description>The scan that it moves onto, such as a follow-up.</description>
      <label>To</label>
      <channel>input</channel>
    </image>
    <image type="label" fileExtensions=".nrrd">
      <name>mask</name>
      <longflag>mask</longflag>
      <description>Optional. Only uptake inside it is analysed.</description>
      <label>Mask</label>
      <channel>input</channel>
    </image>
    <string-enumeration>
      <name>align</name>
      <longflag>align</longflag>
      <description>Use none for scans that are in one space already, and rigid or affine to register them first.</description>
      <label>Alignment</label>
      <default>none</default>
      <element>none</element>
      <element>centre</element>
      <element>rigid</element>
      <element>affine</element>
    </string-enumeration>
    <transform type="nonlinear" fileExtensions=".nrrd">
      <name>transform</name>
      <longflag>transform</longflag>
      <description>Takes each point of the first scan to where its uptake went.</description>
      <label>Transform</label>
      <channel>output</channel>
    </transform>
  </parameters>
  <parameters>
    <label>Growth</label>
    <description>Lets uptake rise and fall as well as move.</description>
    <string>
      <name>reach</name>
      <longflag>reach</longflag>
      <description>Over more than this length in mm, uptake grows or fades rather than moves. With auto it follows the size of the scan, and with none uptake only moves.</description>
      <label>Reach</label>
      <default>none</default>
    </string>
    <string-enumeration>
      <name>useTotal</name>
      <longflag>useTotal</longflag>
      <description>Choose yes if both scans are in one calibrated unit. Otherwise they are scaled to one total first.</description>
      <label>Keep totals</label>
      <default>no</default>
      <element>no</element>
      <element>yes</element>
    </string-enumeration>
    <image fileExtensions=".nrrd">
      <name>growth</name>
      <longflag>growth</longflag>
      <description>Optional. The factor on each voxel of the first scan before it moves.</description>
      <label>Growth</label>
      <channel>output</channel>
    </image>
    <image fileExtensions=".nrrd">
      <name>newMass</name>
      <longflag>newMass</longflag>
      <description>Optional. Uptake that appeared out of reach of the first scan.</description>
      <label>New uptake</label>
      <channel>output</channel>
    </image>
  </parameters>
  <parameters>
    <label>Results</label>
    <description>Filled in after a run.</description>
    <double>
      <name>distance</name>
      <description>How far uptake moves, as a root mean square.</description>
      <label>Distance (mm)</label>
      <channel>output</channel>
    </double>
    <double>
      <name>totalRatio</name>
      <description>All uptake in the second scan over that in the first. The transform ignores this.</description>
      <label>Ratio of totals</label>
      <channel>output</channel>
    </double>
    <double>
      <name>roundTrip</name>
      <description>What is left between the moved scan and the second: 0 is perfect and 2 is no overlap.</description>
      <label>Mismatch</label>
      <channel>output</channel>
    </double>
    <string>
      <name>notes</name>
      <description>What you should know about this result.</description>
      <label>Notes</label>
      <channel>output</channel>
    </string>
  </parameters>
  <parameters advanced="true">
    <label>Advanced</label>
    <description>Rarely needed.</description>
    <double>
      <name>smooth</name>
      <longflag>smooth</longflag>
      <description>The full width at half maximum of a Gaussian filter. It helps with noisy scans.</description>
      <label>Smoothing (mm)</label>
      <default>0</default>
      <constraints><minimum>0</minimum><maximum>30</maximum><step>0.5</step></constraints>
    </double>
    <string-enumeration>
      <name>coverage</name>
      <longflag>coverage</longflag>
      <description>With common, only the region where every scan has data is analysed.</description>
      <label>Field of view</label>
      <default>common</default>
      <element>common</element>
      <element>all</element>
    </string-enumeration>
    <string-enumeration>
      <name>solver</name>
      <longflag>solver</longflag>
      <description>Smooth suits nearly every use. Exact is slow, and only for small volumes.</description>
      <label>Solver</label>
      <default>smooth</default>
      <element>smooth</element>
      <element>exact</element>
    </string-enumeration>
    <double>
      <name>blur</name>
      <longflag>blur</longflag>
      <description>Larger values give a smoother map.</description>
      <label>Blur</label>
      <default>1</default>
      <constraints><minimum>1</minimum><maximum>100</maximum><step>1</step></constraints>
    </double>
  </parameters>
</executable>
