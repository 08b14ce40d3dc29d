"""Writes .gfx, .sgc and .att text as the original editor does, with random values.

It is a second statement of the grammar, and shares nothing with the library's tables. A line is
`Key=format`, then `@from` or `@from-until` if only some versions have it. A format holds b (flag),
d (integer), f (float), p (positive float), c (colour), s (string) or a choice of integers such as
(0|1|2). A word with no format is a method of Editor.
"""

import base64
import random
import re
import struct

NOISE = "BufLen=d Amplitude=f WaveLen=d Persistence=f OctaveNum=d"
CONTROLLERS = {
    100: "Dir=fff Vel=f Acc=f", 101: "Vel=f Acc=f", 102: "Pos=fff Axis=fff Vel=f Acc=f",
    103: "Pos=fff Axis=fff Vel=f Acc=f", 104: "Pos=fff Vel=f Acc=f", 105: "ColorDelta=dddd",
    106: "ScaleChage=fff", 107: NOISE + " BaseColor=c", 108: "Color=c",
    109: NOISE + " Unused=(0)@0-12", 110: "CalcDir=b@44", 111: "Scale=f", 112: NOISE}
COMMON = """Name=s SrcBlend=(2|5|13) DestBlend=(1|2|6) RepeatCount=(-1|0|3) RepeatDelay=d TexFile=s
    BindEle=s@4 ZEnable=b@8 MatchGrnd=b@22 GroundHeight=b@57 TexRow=d@9 TexCol=d@9 TexInterval=d@9
    Priority=(0|4)@28 IsDummy=b@32 DummyEle=s@32 Warp=b@33 TileMode=b@34 TexSpeed=f@34
    TexSpeed=f@34 UReverse=b@41 VReverse=b@41 UVExchg=b@41 RenderLayer=d@45 NoDownSample=b@58
    ResetLoopEnd=b@74 TexAnimMaxTime=d@75"""
DECAL = """Width=f Height=f TexRow=d@0-8 TexCol=d@0-8 TexInterval=d@0-8 RotFromView=b
    GrndNormOnly=b@26 NoScale=b@36 NoScale=b@36 OrgPt=f@36 OrgPt=f@36 ZOffset=f@42
    MatchSurface=b@54 SurfaceUseParentDir=b@86 MaxExtent=f@55 YawEffect=b@61 ScreenSpace=b@115"""
EMITTER = """Quota=(-1|9) ParticleWidth=f ParticleHeight=f 3DParticle=b Facing=b ScaleNoOff=b@30
    NoScale=b@37 NoScale=b@37 OrgPt=f@37 OrgPt=f@37 IsUseParUV=b@72 IsStartOnGrnd=b@79
    StopEmitWhenFade=b@92 InitRandomTexture=b@99 ZOffset=f@108 EmissionRate=f Angle=f Speed=f
    ParAcc=f@20 AccDir=fff Acc=f TTL=p ColorMin=c ColorMax=c Scale=f@0-1 ScaleMin=f@2 ScaleMax=f@2
    RotMin=f@10 RotMax=f@10 IsSurface=b IsBind=b IsDrag=b@43 DragPow=f@48 ParIniDir=fff@62
    IsUseHSVInterp=b@70 """
TRAIL = """OrgPos1=fff OrgPos2=fff EnableMat=b EnableOrgPos1=b EnableOrgPos2=b SegLife=d Bind=b@18
    Spline=(0|1|2)@87 """
SPREAD = """DisappearSpeed=f SpreadSpeed=f SpreadSegCount=d SpreadAcceleration=f
    SpreadDirRangeMin=fff SpreadDirRangeMax=fff DisappearAcceleration=f SpreadDelay=f
    DisappearDelay=f"""
LIGHTNING = NOISE + """ StartPos=fff EndPos=fff Segs=d LightNum=d WaveLen=f Interval=d Width=f
    Width=f@6 Alpha=f@7 Alpha=f@7 Width=f@35 Alpha=f@35 Amplitude=f@0-101 curve@102 Pos1Enable=b
    Pos2Enable=b UseNormal=b@39 Normal=fff@39 Filter=(0|1|2|3)@73 WaveMoving=b@102
    WaveMovingSpeed=f@102 FixWaveLength=b@102 NumWaves=f@102 """
GRID = """vertices fGridSize=f fZOffset=f@60 grid_keys@99 AffByScl=b@100 RotFromView=b@100
    fOffsetHeight=f@101 bAlwaysOnGround=b@114"""
BODIES = {
    100: DECAL, 101: DECAL, 102: DECAL,
    110: TRAIL + "SampleFreq=d@111 spread@122 FaceCamera=b@123",
    111: TRAIL + "SampleFreq=d@111 spread@122 FaceCamera=b@123 Shrink=d",
    120: EMITTER + "affectors", 126: EMITTER + "affectors",
    121: EMITTER + "AreaSize=fff affectors",
    122: EMITTER + """RefModel=s@51 UseNormal=b@52 PerpToNormal=b@52 SkinIndex=d@99
        SkinMeshIndex=d@99 affectors""",
    123: EMITTER + "AreaSize=fff IsAvgGen=b@71 AlphaSeg=d@71 BetaSeg=d@71 affectors",
    124: EMITTER + "AreaSize=fff IsAvgGen=b@99 AlphaSeg=d@99 BetaSeg=d@99 affectors",
    125: EMITTER + "Radius=f IsAvgGen=b@66 AvgGenSeg=d@66 IsAvgGenSeq=b@66 key_point affectors",
    130: """LightType=(1|2|3) Diffuse=c Specular=c Ambient=c Position=fff Direction=fff Range=f
        FallOff=f Attenuation0=f Attenuation0=f Attenuation0=f Theta=f Phi=f InnerUse=b@119""",
    140: "Radius=f Height=f Pitch=f Sects=d@14 NoRadScale=b@14 NoHeiScale=b@14 OrgAtCenter=b@15",
    150: LIGHTNING,
    151: """Deviation=f StepMin=f StepMax=f WidthStart=f WidthEnd=f AlphaStart=f AlphaEnd=f
        StrokeAmp=f MaxSteps=d MaxBranches=d Interval=d PerBolts=d Circles=d""",
    152: LIGHTNING + """isappend=b@67 renderside=(0|1|2)@67 istaildisappear=b@68 vertslife=d@68
        tailfadeout=b@69""",
    160: """ModelPath=s ModelActName=s@19 Loops=(-1|2)@31 AlphaCmp=b@29 WriteZ=b@49 Use3DCam=b@77
        FacingDir=b@99""",
    170: "sound Path=s@96 UseCustom=b@96 MinDist=f@96 MaxDist=f@96",
    180: "Pos=fff Pos=fff SegLife=d Amp=f Amp=f Bind=b EnableMat=b EnablePos=b EnablePos=b",
    190: "Coeff=f height=f",
    200: "GfxPath=s OutColor=b@47 LoopFlag=b@56 PlaySpeed=f@78 DummyUseGScale=b@94",
    210: GRID, 211: GRID,
    220: """PhysDesc=s ParHeight=f ParWidth=f ScaleMax=f ScaleMin=f RotMax=f RotMin=f ColorMax=c
        ColorMin=c IsFaceToView=(0|1|2) StopEmitWhenFade=b@116 affectors@117""",
    221: "PhysDesc=s IsFade=b FadeTime=f PointSize=f ScaleA=f ScaleB=f ScaleC=f",
    230: "ECMPath=s ECMActName=s UseCasterSki=b@0-84 LDType=(0|1|2|7)@85 UsrCmd=s@85",
    240: TRAIL + """TimeToGravity=d VelocityToGravity=f Gravity=f VerticalNoise=f VerticalSpeed=f
        HorzAmplitude=f HorzSpeed=f XNoise=b ZNoise=b""",
    250: "HideModel=b UseStatic=b@110 IncludeChild=b@120"}
HEADER = """IsAngelica3=(0)@89 DedaultScale=f@16 PlaySpeed=f@17 DefaultAlpha=f@18 Raytrace=b@23
    FaceToViewer=b@38 FadeByDist=b@27 FadeStart=f@27 FadeEnd=f@27 Vec=fff@25 Vec=fff@25
    UseAABB=b@53 AccurateAABB=b@84 shake@24 ShakeDamp=(0|1|2)@82 NoChangeDir=b@46 2DRender=b@50
    2DBackLayer=b@50 SkipTime=d@112 PhysExist=d@63"""

FLIGHT = """ TargetMode=(0|1|2|3|4|5|6|7|8|9) AttMode=b Count=d Interv=d OneHit=b@2 FadeOut=b@4
    IsArea=b@1 Shape=(0|1|2)@1 Range=fff@1 FlyTime=d """
IMPACT = """ RelScl=b TarScl=f Path=s Scale=f@3 AttMode=b Count=d Interv=d TraceTarget=b
    parameter """
SGC_ANCHOR = " Hook=s@5 Pos=fff@5 RelHook=b@5 Hanger=s@5 ChildHook=b@5 HitPos=b@5"
ATT_ANCHOR = """Hook=s@7-18 hooks@19 Pos=fff@8 RelHook=b@9 Hanger=s@10 ChildHook=b@10
    HitPos=b@12"""
ATT_TAIL = """StayTime=d@11 DelayTime=d@20 MaxScl=f@14 MinScl=f@14 Dir=fff@14 StopEmit=b@15
    CmdStr=s@16 CmdStr=s@16 CmdStr=s@16 CmdStr=s@16 CmdStr=s@16 HitSoundType=d@17 TarScl=f@21
    RelScl=b@21 MinScl=f@21 MaxScl=f@21 Path=s@21 HitPos=b@21 TraceTarget=b@21"""
ATT_MODES = {
    8: ("Link", "moving=d@23 acc=f@23"),
    10: ("Parabolic", """init_yaw=f angle_speed=f fix_amplitude=f proportional_amplitude=f
        average=d half_average=d group=d group_delay=f seg=d lasting=d"""),
    11: ("Missile", """init_yaw=f curve_time=d curve_amplitude=f average=d half_average=d
        curve_stay_time=d stay_amplitude=f stay_angle_speed=f stay_self_rotate=d"""),
    12: ("Meteoric", """fall_height=f ground_height=f radius=f fix_radius=d x_offset=f z_offset=f
        random_offset=d innercentric=d""")}

# The second holds a character whose last byte is a backslash, and the third is not valid GBK.
STRINGS = [b"", "火焰\\淺.dds".encode("gbk"), b"a\xff\x81", b"Unnamed7", b'say"hi"',
           b"#1.dds", b"Bone #2", b"a#b//c"]


class Editor:
    def __init__(self, version, seed):
        self.version = version
        self.random = random.Random(seed)
        self.lines = [b"Version: %d" % version] if version else []

    def text(self):
        return b"MOXT" + b"".join(line + b"\r\n" for line in self.lines)

    def value(self, code):
        pick = self.random
        if code == "s":
            return pick.choice(STRINGS)
        if code in "fp":
            number = pick.choice([0, 1, pick.random(), pick.randrange(320000) / 64])
            sign = -1.0 if code == "f" and pick.random() < 0.3 else 1.0
            return b"%f" % struct.unpack("f", struct.pack("f", sign * number))
        if code[0] == "(":
            return pick.choice(code[1:-1].split("|")).encode()
        low, high = {"b": (0, 1), "d": (0, 200), "c": (-2**31, 2**31 - 1)}[code]
        return b"%d" % pick.randint(low, high)

    def line(self, key, codes):
        values = [self.value(code) for code in re.findall(r"\(.*?\)|.", codes)]
        self.lines.append(key.encode() + b": " + b", ".join(values))
        return values[0]

    def count(self, key, choices="(0|1|2)"):
        return range(int(self.line(key, choices)))

    def put(self, grammar, version=None, prefix=""):
        version = self.version if version is None else version
        for item in grammar.split():
            key, codes, first, last = re.fullmatch(
                r"(\w+)(?:=([^@]+))?(?:@(\d+)(?:-(\d+))?)?", item).groups()
            if int(first or 0) <= version <= int(last or version):
                self.line(prefix + key, codes) if codes else getattr(self, key)()

    def controller(self, types="|".join(map(str, CONTROLLERS))):
        kind = int(self.line("CtrlType", f"({types})"))
        self.put("StartTime=p@21")
        if self.version >= 21:
            self.lines.append(b"EndTime: " + self.random.choice([b"-1.000000", b"0.350000"]))
        self.put(CONTROLLERS[kind])
        if kind == 108:
            for _ in self.count("Count") if self.version >= 11 else range(1):
                self.put("Color=c TimeSpan=d@0-11 TimeSpan=f@12")
            self.put("AlphaOnly=b@81")
        for _ in self.count("Count") if kind in (110, 111) else ():
            self.put("Pos=fff" if kind == 110 else "Scale=f TimeSpan=f")

    def affectors(self):
        for _ in self.count("AffectorCount"):
            self.controller()

    def key_point(self):
        self.put("""InterpolateMode=(0|1|2) TimeSpan=(-1|0|750) Position=fff Color=c Scale=f
            Direction=ffff Rad_2D=f""")
        for _ in self.count("CtrlMethodCount"):
            self.controller()

    def shake(self):
        if self.line("ShakeCam", "(0|1|2|3)") != b"0":
            self.controller("112")
            self.put("""ShakePeriod=d@90 ShakeByDistance=b@90 ShakeCamBlur=fd@97
                ShakeCamPixOff=f@98 ShakeCamAttenu=f@121""")

    def old_shader(self):
        self.put("PSFileVersion=(1)@95 ShaderFile=s ShaderTex=s")
        for _ in self.count("PSConstCount"):
            self.put("PSConstIndex=d PSConstValue=ffff PSLoopCount=(-1|4)@93")
            for _ in self.count("PSTargetCount"):
                self.put("PSInterval=d PSConstValue=ffff")

    def shader(self):
        self.line("gfxEleHLSLInfo version", "(1)")
        has_states = self.line("HLPixelShader version", "(1|2)") == b"2"
        self.put("shaderFile=s")
        for _ in self.count("samplerCount"):
            self.lines.append(b"Sampler name: noise texFile: " + self.value("s"))
            if has_states:
                self.line("Sampler state", "(1|2|3)" * 6)
        self.tracks()

    def tracks(self):
        self.line("AnimationTrack version", "(1)")
        for _ in self.count("animatableCount"):
            self.lines.append(b"name: glow valueType: vector2 applyType: " + self.value("b"))
            self.line("Animatable version", "(1)")
            for _ in self.count("paramCount", "(2)"):
                keys = self.count("param count")
                self.lines[-1] += b" default: " + self.value("f")
                self.put("time=d value=f " * len(keys))

    def spread(self):
        if self.line("PerturbMode", "b") == b"1":
            self.put(SPREAD)

    def curve(self):
        spans = len(self.count("DestNum"))
        self.put("StartTime=d " + "DestVal=f " * (spans + 1) + "TransTime=d " * spans)

    def vertices(self):
        self.grid_size = int(self.line("wNumber", "(2|9)")) * int(self.line("hNumber", "(2|8)"))
        for _ in range(self.grid_size):
            self.lines.append(b" ".join(self.value("f") for _ in range(3)))
            self.lines.append(b"dwColor: %x" % self.random.choice([0xffffff, 0x96ff8040]))

    def grid_keys(self):
        for i in self.count("keyNumber"):
            packed = struct.pack("<i", 100 * i) + b"".join(
                struct.pack("<3fI", j, self.random.random(), -1, 0x80402010 + j)
                for j in range(self.grid_size))
            lines = re.findall(b".{1,1500}", base64.b64encode(packed))
            self.lines += [b"GridAnimationLines: %d" % len(lines), *lines]

    def sound(self):
        self.put("Path=s " * (len(self.count("PathNum")) if self.version >= 88 else 1))
        block = self.random.randint(0, 7)
        self.put(f"""SoundVer=({block})@1 Force2D=b IsLoop=b Volume=d@0-1 VolMin=d@2 VolMax=d@2
            AbsoluteVolume=b@4 PitchMin=f@2 PitchMax=f@2 MinDist=f MaxDist=f FixSpeed=b@3
            SilentHeader=d@5 PercentStart=f@6 Group=d@7""", version=block)

    def parameter(self):
        self.put(["Bool=b", "Int=d", "Float=f", ""][int(self.line("ValType", "(0|1|2|3)"))])

    def hooks(self):
        self.put("Hook=s " * len(self.count("HitHookNum", "(0|1|3)")))

    def att_anchor(self):
        self.put(ATT_ANCHOR)


def gfx(version, seed=0, types=tuple(BODIES)):
    editor = Editor(version, seed)
    editor.put(f"{HEADER} GFXELEMENTCOUNT=({len(types)})")
    for kind in types:
        editor.put(f"""GFXELEMENTID=({kind}) {COMMON} old_shader@91 CanDoFadeOut=b@92
            SoftEdge=b@104 UseInnerLight=b@118 shader@105 tracks@109 {BODIES[kind]} StartTime=d""")
        for _ in editor.count("KEYPOINTCOUNT"):
            editor.key_point()
    return editor.text()


def sgc(version, mode, seed=0):
    editor = Editor(version, seed)
    editor.put(f"Path=s Path=s Scale=f@3 MoveMode=({mode})" + FLIGHT + IMPACT + SGC_ANCHOR * 3)
    return editor.text()


def att(version, mode, seed=0):
    editor = Editor(version, seed)
    editor.put(f"Path=s att_anchor att_anchor@13 Path=s Path=s@5 Scale=f@3 MoveMode=({mode})")
    if mode in ATT_MODES and version >= 18:
        editor.put(ATT_MODES[mode][1], prefix=ATT_MODES[mode][0] + "_")
    editor.put(FLIGHT + "FlySpeed=f@6 att_anchor@12 att_anchor@12" + IMPACT + ATT_TAIL)
    return editor.text()
